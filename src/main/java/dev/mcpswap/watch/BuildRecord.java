package dev.mcpswap.watch;

import dev.mcpswap.model.Problem;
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
 * @param ended in milliseconds from 1970
 * @param failure null if it went well; safe to show
 */
record BuildRecord(Snapshot sources, Products products, long ended, @Nullable Problem failure) {
  static final BuildRecord NONE = new BuildRecord(Snapshot.EMPTY, Products.NONE, 0, null);

  private static final int FORMAT = 1;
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
      Snapshot sources = readSnapshot(in);
      Products products =
          new Products(Set.copyOf(readTexts(in)), readSnapshot(in), in.readBoolean());
      List<String> failure = readTexts(in);
      return new BuildRecord(
          sources,
          products,
          in.readLong(),
          failure.isEmpty()
              ? null
              : new Problem(failure.get(0), failure.subList(1, failure.size())));
    } catch (IOException unusable) {
      return NONE;
    }
  }

  void write(Path file) throws IOException {
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      out.writeInt(FORMAT);
      writeSnapshot(out, sources);
      writeTexts(out, products.known());
      writeSnapshot(out, products.doubtful());
      out.writeBoolean(products.ofSwap());
      writeTexts(out, failure == null ? List.of() : failure.lines());
      out.writeLong(ended);
    }
  }

  private static Snapshot readSnapshot(DataInputStream in) throws IOException {
    Map<String, Stamp> files = new HashMap<>();
    for (String name : readTexts(in)) {
      files.put(name, new Stamp(in.readLong(), in.readLong(), in.readLong(), in.readBoolean()));
    }
    return new Snapshot(files);
  }

  private static void writeSnapshot(DataOutputStream out, Snapshot snapshot) throws IOException {
    writeTexts(out, snapshot.files().keySet());
    for (Stamp stamp : snapshot.files().values()) {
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
