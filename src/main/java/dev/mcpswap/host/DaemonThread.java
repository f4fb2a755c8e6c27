package dev.mcpswap.host;

/** Threads that do not keep mcpswap from exiting. */
public final class DaemonThread {
  private DaemonThread() {}

  /** One that has not been started, as an executor wants it. */
  public static Thread of(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    return thread;
  }

  public static Thread start(Runnable work) {
    Thread thread = of(work);
    thread.start();
    return thread;
  }
}
