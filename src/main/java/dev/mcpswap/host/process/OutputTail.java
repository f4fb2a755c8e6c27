package dev.mcpswap.host.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.core.secrets.PrivateKeyLines;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The end of a stream: at most 500 lines and 1 MiB, however much is written. Thread-safe. */
public final class OutputTail extends OutputStream {
  private static final int MAX_LINES = 500;
  private static final int SHOWN_LINES = 30;
  private static final int SHOWN_WIDTH = 400;

  private static final int MAX_BYTES = 1 << 20;

  /** It grows until it has its full size, and only then wraps around. */
  private byte[] ring = new byte[1 << 10];

  private long written;

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) {
    for (int done = 0; done < length; ) {
      if (written == ring.length && ring.length < MAX_BYTES) {
        ring = Arrays.copyOf(ring, 2 * ring.length);
      }
      int at = (int) (written % ring.length);
      int count = Math.min(length - done, ring.length - at);
      System.arraycopy(bytes, offset + done, ring, at, count);
      written += count;
      done += count;
    }
  }

  /** The lines that are kept. Bytes that are not UTF-8 become replacement characters. */
  public synchronized List<String> lines() {
    byte[] kept = new byte[(int) Math.min(written, ring.length)];
    for (int i = 0; i < kept.length; i++) {
      kept[i] = ring[(int) ((written - kept.length + i) % ring.length)];
    }
    List<String> lines = new String(kept, UTF_8).lines().toList();
    // A first line that was cut could show the end of a secret, which scrubbing would not know.
    int first = written > ring.length && lines.size() > 1 ? 1 : 0;
    return lines.subList(Math.max(first, lines.size() - MAX_LINES), lines.size());
  }

  /** The last few lines, safe to show in an error. */
  public List<String> excerpt(KnownSecrets secrets) {
    PrivateKeyLines keys = new PrivateKeyLines();
    List<String> lines = new ArrayList<>(lines());
    // Some compilers colour their errors even for a pipe.
    lines.replaceAll(line -> Regex.of("\\e\\[[\\d;]*m").matcher(line).replaceAll(""));
    lines.removeIf(String::isBlank);
    lines.replaceAll(keys::mask);
    return lines.subList(Math.max(0, lines.size() - SHOWN_LINES), lines.size()).stream()
        .map(line -> excerpt(line, secrets))
        .toList();
  }

  /** One line of a program's output, safe to show. Secrets go first, so that none is cut in two. */
  public static String excerpt(String line, KnownSecrets secrets) {
    return shortened(secrets.scrub(line, 10 * SHOWN_WIDTH));
  }

  /** A line that is already safe to show, cut to the width of an excerpt. */
  public static String shortened(String safe) {
    return safe.length() > SHOWN_WIDTH ? safe.substring(0, SHOWN_WIDTH) + "..." : safe;
  }
}
