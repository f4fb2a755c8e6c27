package dev.mcpswap.server.message;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands on each whole line that is written to it. It keeps no more than one, of limited length. */
public final class LineSplitter extends OutputStream {
  private final int limit;
  private final Consumer<byte[]> lines;
  private final Supplier<OutputStream> tooLong;
  private final Consumer<byte[]> rest;
  private ByteArrayOutputStream line = new ByteArrayOutputStream();
  private @Nullable PrintStream overflow;

  /**
   * Makes a splitter.
   *
   * @param tooLong is asked as soon as a line passes the limit. Its stream gets all of that line,
   *     in the place of {@code lines}, and is then closed
   * @param rest gets what follows the last line end, when the stream is closed
   */
  public LineSplitter(
      int limit, Consumer<byte[]> lines, Supplier<OutputStream> tooLong, Consumer<byte[]> rest) {
    this.limit = limit;
    this.lines = lines;
    this.tooLong = tooLong;
    this.rest = rest;
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    int start = offset;
    for (int i = offset; i < offset + length; i++) {
      if (bytes[i] == '\n') {
        append(bytes, start, i + 1);
        if (overflow == null) {
          lines.accept(take());
        } else {
          overflow.close();
          overflow = null;
        }
        start = i + 1;
      }
    }
    append(bytes, start, offset + length);
  }

  @Override
  public void close() {
    rest.accept(take());
  }

  private void append(byte[] bytes, int from, int to) {
    if (overflow == null && to - from > limit - line.size()) {
      overflow = new PrintStream(tooLong.get());
      overflow.writeBytes(take());
    }
    if (overflow == null) {
      line.write(bytes, from, to - from);
    } else {
      overflow.write(bytes, from, to - from);
    }
  }

  private byte[] take() {
    byte[] whole = line.toByteArray();
    // A new buffer, so that one long line does not keep its memory.
    line = new ByteArrayOutputStream();
    return whole;
  }
}
