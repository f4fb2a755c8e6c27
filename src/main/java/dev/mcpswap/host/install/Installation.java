package dev.mcpswap.host.install;

import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import java.nio.file.Path;
import java.util.List;

/** The form in which mcpswap is installed. */
public sealed interface Installation {
  /** Stands in a relay's call where no Java has to be named. */
  String NO_JAVA = "-";

  /** That of this process. */
  static Installation own(Host host) {
    if ("runtime".equals(System.getProperty("org.graalvm.nativeimage.imagecode"))) {
      return new Native(host.resolve(ProcessHandle.current().info().command().orElseThrow()));
    }
    String script = System.getProperty("mcpswap.launcher", "");
    if (script.isEmpty()) {
      throw new Problem(
          "--watch, --as and a server that speaks only HTTP need mcpswap's own launcher; run"
              + " `mcpswap`, not its jar");
    }
    Path launcher =
        FileContents.realPath(
            PathText.isAbsolute(script) ? Path.of(script) : host.cwd().resolve(script));
    return isLinked()
        ? new Linked(launcher.resolveSibling("..").normalize(), host.os())
        : new Portable(
            launcher,
            Path.of(System.getProperty("java.home"), "bin", host.os().program("java")),
            host.os());
  }

  /** Whether this process is a {@link Linked} one that its launcher has started. */
  static boolean isLinked() {
    return Installation.class.getModule().isNamed()
        && System.getProperty("mcpswap.launcher") != null;
  }

  /**
   * The words with which an agent starts it. On Windows they bypass the launcher, since {@code cmd}
   * would spoil the server's arguments.
   */
  List<String> start();

  /** The Java for the launcher to use, since an agent may pass on no way to find one. */
  default String javaWord() {
    return NO_JAVA;
  }

  /** A jar, and a Java of the user's. */
  record Portable(Path launcher, Path java, Os os) implements Installation {
    @Override
    public List<String> start() {
      Path lib = launcher.resolveSibling("../lib/mcpswap").normalize();
      return os == Os.WINDOWS
          ? withoutLauncher(java, lib, "-jar", lib.resolve("mcpswap.jar").toString())
          : List.of(launcher.toString());
    }

    @Override
    public String javaWord() {
      return java.toString();
    }
  }

  /** A runtime of its own, into which it is linked as a module. */
  record Linked(Path prefix, Os os) implements Installation {
    /** All that it needs to run, below its prefix. */
    public static final List<String> PARTS =
        List.of(
            "bin/mcpswap",
            "lib/mcpswap/runtime",
            "lib/mcpswap/jvm.options",
            "lib/mcpswap/relay.options",
            Linked.STAMP);

    /** A file that differs between any two builds. */
    public static final String STAMP = "lib/mcpswap/checksum";

    @Override
    public List<String> start() {
      Path lib = prefix.resolve("lib/mcpswap");
      return os == Os.WINDOWS
          ? withoutLauncher(
              lib.resolve("runtime/bin/java.exe"), lib, "-m", "dev.mcpswap/dev.mcpswap.cli.Main")
          : List.of(prefix.resolve("bin/mcpswap").toString());
    }
  }

  /** One executable, which has no {@code java.home}. */
  record Native(Path executable) implements Installation {
    @Override
    public List<String> start() {
      return List.of(executable.toString());
    }
  }

  private static List<String> withoutLauncher(
      Path java, Path lib, String option, String jarOrModule) {
    return List.of(
        java.toString(),
        "@" + lib.resolve("jvm.options"),
        "@" + lib.resolve("relay.options"),
        option,
        jarOrModule);
  }
}
