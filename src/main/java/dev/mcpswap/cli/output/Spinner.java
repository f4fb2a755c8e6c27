package dev.mcpswap.cli.output;

import dev.mcpswap.host.DaemonThread;
import java.io.PrintStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A line that shows how long something has been going on, and is wiped when that ends. */
final class Spinner {
  private static final String WIPE = "\r\033[K";
  private static final long TICK_MILLIS = 250;

  private final CountDownLatch stopped = new CountDownLatch(1);
  private final PrintStream err;

  private Spinner(PrintStream err) {
    this.err = err;
  }

  static Spinner start(PrintStream err, String activity, int columns) {
    Spinner spinner = new Spinner(err);
    String label = activity.substring(0, Math.min(activity.length(), columns - 14));
    DaemonThread.start(() -> spinner.spin(label));
    return spinner;
  }

  synchronized void stop() {
    stopped.countDown();
    err.print(WIPE);
    err.flush();
  }

  private void spin(String label) {
    try {
      for (int tick = 1; !stopped.await(TICK_MILLIS, TimeUnit.MILLISECONDS); tick++) {
        show("|/-\\".charAt(tick % 4) + " " + label + " (" + tick * TICK_MILLIS / 1000 + " s)");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void show(String line) {
    if (stopped.getCount() > 0) {
      err.print(WIPE + line);
      err.flush();
    }
  }
}
