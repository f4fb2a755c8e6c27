package dev.mcpswap.testing;

import dev.mcpswap.config.store.disk.Disk;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

/** The real file system, with something done before each operation on it. */
public final class Disks {
  private Disks() {}

  /** The death of the process: nothing after it has any effect. */
  public static final class Crash extends Error {
    private static final long serialVersionUID = 1L;
  }

  /** What to do before an operation; throwing takes its place. */
  public interface Hook {
    void before(String operation, Object[] arguments) throws IOException;
  }

  /** Leaves out the syncs, which only a power cut could tell, so that many runs stay quick. */
  public static Disk hooked(Hook hook) {
    return (Disk)
        Proxy.newProxyInstance(
            Disk.class.getClassLoader(),
            new Class<?>[] {Disk.class},
            (proxy, method, arguments) -> {
              hook.before(method.getName(), arguments);
              try {
                return method.getName().equals("sync") ? null : method.invoke(Disk.REAL, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }

  public static Disk quick() {
    return hooked((operation, arguments) -> {});
  }

  /** Crashes at the nth operation. A file that was being created is left half written. */
  public static Disk crashingAt(int n) {
    AtomicInteger count = new AtomicInteger();
    return hooked(
        (operation, arguments) -> {
          if (count.incrementAndGet() == n) {
            writeHalf(operation, arguments);
            if (operation.equals("createLike")) {
              leaveInItsFolder((Path) arguments[1]);
            }
          }
          if (count.get() >= n) {
            throw new Crash();
          }
        });
  }

  public static void writeHalf(String operation, Object[] arguments) throws IOException {
    if (operation.equals("create") && arguments[1] instanceof byte[] bytes) {
      Disk.REAL.create((Path) arguments[0], Arrays.copyOf(bytes, bytes.length / 2));
    } else if (operation.equals("createLike") && arguments[2] instanceof byte[] bytes) {
      Disk.REAL.create((Path) arguments[1], Arrays.copyOf(bytes, bytes.length / 2));
    }
  }

  private static void leaveInItsFolder(Path draft) throws IOException {
    Path hidden = Files.createDirectory(draft.resolveSibling("." + draft.getFileName()));
    Files.move(draft, hidden.resolve(draft.getFileName()));
  }
}
