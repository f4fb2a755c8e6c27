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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The last build of a checkout, for every process that runs it.
 *
 * @param sources those that it was made from, with its own products as it left them
 * @param output the lines of its output that the launch is taken from
 * @param toolchain a digest of the tools and their settings
 * @param ended in milliseconds from 1970
 * @param failure null if it went well; safe to show
 */
record BuildRecord(
    SourceSnapshot sources,
    BuildOutputs products,
    BuiltFiles made,
    List<String> output,
    String toolchain,
    long ended,
    @Nullable Problem failure) {
  static final BuildRecord NONE =
      new BuildRecord(
          SourceSnapshot.EMPTY, BuildOutputs.NONE, BuiltFiles.NONE, List.of(), "", 0, null);

  private static final int FORMAT = 2;
  private static final long FAILURE_HOLDS_MILLIS = 10_000;

  /**
   * Whether it stands for unchanged sources at {@code now}. The cause of a failure may lie
   * elsewhere, such as in the network, so that is soon tried again.
   */
  boolean holdsAt(long now) {
    return failure == null ? ended > 0 : now - ended < FAILURE_HOLDS_MILLIS;
  }

  /** A record that is missing, cut short or of another version only costs a build. */
  static BuildRecord read(Path file) {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      if (in.readInt() != FORMAT) {
        return NONE;
      }
      SourceSnapshot sources = readSnapshot(in);
      BuildOutputs products =
          new BuildOutputs(Set.copyOf(readTexts(in)), readSnapshot(in), in.readBoolean());
      List<String> lines = readTexts(in);
      Problem failure =
          lines.isEmpty() ? null : new Problem(lines.get(0), lines.subList(1, lines.size()));
      BuiltFiles made = new BuiltFiles(readTexts(in), in.readUTF());
      List<String> output = readTexts(in);
      return new BuildRecord(sources, products, made, output, in.readUTF(), in.readLong(), failure);
    } catch (IOException unusable) {
      return NONE;
    }
  }

  /** A record that cannot be written only costs a build too. */
  void write(Path file) {
    try {
      Files.createDirectories(file.resolveSibling(""));
      writeTo(file);
    } catch (IOException unwritable) {
      ScratchFolder.deleteTree(file);
    }
  }

  private void writeTo(Path file) throws IOException {
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      out.writeInt(FORMAT);
      writeSnapshot(out, sources);
      writeTexts(out, products.known());
      writeSnapshot(out, products.doubtful());
      out.writeBoolean(products.ofSwap());
      writeTexts(out, failure == null ? List.of() : failure.lines());
      writeTexts(out, made.paths());
      out.writeUTF(made.digest());
      writeTexts(out, output);
      out.writeUTF(toolchain);
      out.writeLong(ended);
    }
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
    for (FileStamp stamp : snapshot.files().values()) {
      out.writeLong(stamp.size());
      out.writeLong(stamp.modified());
      out.writeLong(stamp.content());
      out.writeBoolean(stamp.settled());
    }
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
