package dev.mcpswap.cli.output;

import dev.mcpswap.core.Problem;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the first failed write to standard output, whose cause a PrintStream would drop. */
final class CheckedOutput extends OutputStream {
  private final OutputStream out;
  private @Nullable IOException failure;

  CheckedOutput(OutputStream out) {
    this.out = out;
  }

  /** A reader that has left, as {@code head} does, has all that it wanted. */
  Optional<Problem> problem() {
    return Optional.ofNullable(failure)
        .filter(cause -> !"Broken pipe".equals(cause.getMessage()))
        .map(cause -> Problem.of("the command ran, but cannot write to standard output", cause));
  }

  boolean hasFailed() {
    return failure != null;
  }

  @Override
  public void write(int b) {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    try {
      if (failure == null) {
        out.write(bytes, offset, length);
        out.flush();
      }
    } catch (IOException e) {
      failure = e;
    }
  }
}
