package dev.mcpswap.checkout.build;

import dev.mcpswap.checkout.sources.BuildOutputs;
import dev.mcpswap.checkout.sources.FileStamp;
import dev.mcpswap.checkout.sources.SourceSnapshot;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.ScratchFolder;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Where a {@link BuildRecord} is kept. One that is missing, cut short, unwritable or of another
 * version only costs a build.
 */
final class RecordFile {
  private static final int FORMAT = 4;

  private final Path file;

  // What was last written here, which spares a relay from reading its own record again.
  private BuildRecord written = BuildRecord.NONE;
  private long writtenVersion = -1;

  RecordFile(Path file) {
    this.file = file;
  }

  BuildRecord read() {
    if (version() == writtenVersion) {
      return written;
    }
    return read(file).or(() -> read(aside()).map(BuildRecord::superseded)).orElse(BuildRecord.NONE);
  }

  /** A build that is killed must not leave the record of the one before as its own. */
  void setAside() {
    try {
      Files.move(file, aside(), StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException noneYet) {
      ScratchFolder.deleteTree(file);
    }
  }

  /** Changes whenever a build begins or ends. */
  long version() {
    try (DataInputStream in = new DataInputStream(Files.newInputStream(file))) {
      return in.readInt() == FORMAT ? in.readLong() : 0;
    } catch (IOException none) {
      return 0;
    }
  }

  void write(BuildRecord record) {
    written = record;
    writtenVersion = ThreadLocalRandom.current().nextLong(1, Long.MAX_VALUE);
    try {
      Files.createDirectories(file.resolveSibling(""));
      try (DataOutputStream out =
          new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
        out.writeInt(FORMAT);
        out.writeLong(writtenVersion);
        write(out, record);
      }
      Files.deleteIfExists(aside());
    } catch (IOException unwritable) {
      ScratchFolder.deleteTree(file);
    }
  }

  private Path aside() {
    return file.resolveSibling(file.getFileName() + ".before");
  }

  private static Optional<BuildRecord> read(Path file) {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      return in.readInt() == FORMAT ? Optional.of(read(in)) : Optional.empty();
    } catch (IOException unusable) {
      return Optional.empty();
    }
  }

  private static BuildRecord read(DataInputStream in) throws IOException {
    in.skipNBytes(Long.BYTES); // The version.
    SourceSnapshot sources = readSnapshot(in);
    Set<String> linked = readSet(in);
    Set<String> gone = readSet(in);
    Map<String, BuildOutputs.Suspect> suspects = new HashMap<>();
    for (String kind : readTexts(in)) {
      suspects.put(kind, new BuildOutputs.Suspect(in.readInt(), in.readInt()));
    }
    BuildOutputs products =
        new BuildOutputs(readSet(in), readSet(in), readSet(in), suspects, readSnapshot(in));
    BuiltFiles made = new BuiltFiles(readTexts(in), in.readUTF());
    BuildRecord.Good good = new BuildRecord.Good(made, readTexts(in), in.readUTF(), in.readLong());
    List<String> lines = readTexts(in);
    Problem failure =
        lines.isEmpty() ? null : new Problem(lines.get(0), lines.subList(1, lines.size()));
    return new BuildRecord(sources, linked, gone, products, good, in.readLong(), failure);
  }

  private static void write(DataOutputStream out, BuildRecord record) throws IOException {
    writeSnapshot(out, record.sources());
    writeTexts(out, record.linked());
    writeTexts(out, record.gone());
    BuildOutputs products = record.products();
    writeTexts(out, products.suspects().keySet());
    for (BuildOutputs.Suspect suspect : products.suspects().values()) {
      out.writeInt(suspect.evidence());
      out.writeInt(suspect.outline());
    }
    writeTexts(out, products.known());
    writeTexts(out, products.edited());
    writeTexts(out, products.rewritten());
    writeSnapshot(out, products.doubtful());
    BuildRecord.Good good = record.good();
    writeTexts(out, good.made().paths());
    out.writeUTF(good.made().digest());
    writeTexts(out, good.output());
    out.writeUTF(good.toolchain());
    out.writeLong(good.millis());
    writeTexts(out, record.failure() == null ? List.of() : record.failure().lines());
    out.writeLong(record.ended());
  }

  private static SourceSnapshot readSnapshot(DataInputStream in) throws IOException {
    Map<String, FileStamp> files = new HashMap<>();
    for (String name : readTexts(in)) {
      files.put(name, new FileStamp(in.readLong(), in.readLong(), in.readLong(), in.readBoolean()));
    }
    return new SourceSnapshot(files);
  }

  private static void writeSnapshot(DataOutputStream out, SourceSnapshot snapshot)
      throws IOException {
    writeTexts(out, snapshot.files().keySet());
    ByteBuffer stamps = ByteBuffer.allocate(snapshot.files().size() * (3 * Long.BYTES + 1));
    for (FileStamp stamp : snapshot.files().values()) {
      stamps
          .putLong(stamp.size())
          .putLong(stamp.modified())
          .putLong(stamp.content())
          .put((byte) (stamp.settled() ? 1 : 0));
    }
    out.write(stamps.array());
  }

  private static Set<String> readSet(DataInputStream in) throws IOException {
    return new HashSet<>(readTexts(in));
  }

  private static List<String> readTexts(DataInputStream in) throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      texts.add(in.readUTF());
    }
    return texts;
  }

  private static void writeTexts(DataOutputStream out, Collection<String> texts)
      throws IOException {
    out.writeInt(texts.size());
    for (String text : texts) {
      out.writeUTF(text);
    }
  }
}
