package dev.mcpswap.cli.output;

import dev.mcpswap.host.DaemonThread;
import java.io.PrintStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;

/**
 * Shows how long something has been going on: on a terminal in a line that is wiped when that ends.
 */
final class Spinner {
  private static final String WIPE = "\r\033[K";
  private static final long TICK_MILLIS = 250;
  private static final long FIRST_LINE_MILLIS = 3000;
  private static final long NEXT_LINE_MILLIS = 15_000;

  private final CountDownLatch stopped = new CountDownLatch(1);
  private final PrintStream err;
  private final String ending;

  private Spinner(PrintStream err, String ending) {
    this.err = err;
    this.ending = ending;
  }

  static Spinner inPlace(PrintStream err, String activity, int columns) {
    String label = activity.substring(0, Math.min(activity.length(), columns - 14));
    return new Spinner(err, WIPE)
        .start(
            TICK_MILLIS,
            TICK_MILLIS,
            millis ->
                WIPE
                    + "|/-\\".charAt((int) (millis / TICK_MILLIS % 4))
                    + " "
                    + label
                    + " ("
                    + millis / 1000
                    + " s)");
  }

  /** For a pipe or a CI's log, where nothing can be wiped. What is quick leaves no line. */
  static Spinner lineByLine(PrintStream err, String activity) {
    return new Spinner(err, "")
        .start(
            FIRST_LINE_MILLIS,
            NEXT_LINE_MILLIS,
            millis -> activity + " (" + millis / 1000 + " s)" + System.lineSeparator());
  }

  synchronized void stop() {
    stopped.countDown();
    err.print(ending);
    err.flush();
  }

  private Spinner start(long first, long pause, LongFunction<String> text) {
    DaemonThread.start(
        () -> {
          try {
            for (long millis = first;
                !stopped.await(millis == first ? first : pause, TimeUnit.MILLISECONDS);
                millis += pause) {
              show(text.apply(millis));
            }
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        });
    return this;
  }

  private synchronized void show(String text) {
    if (stopped.getCount() > 0) {
      err.print(text);
      err.flush();
    }
  }
}
