package dev.mcpswap.host.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a process on Linux passes on to all that it starts, and by which its orphans are found: a
 * session, a variable and a resource limit.
 *
 * <p>A daemon leaves the session, and overwrites its variables when it sets its title. It keeps its
 * limits. The one on file locks has had no effect since Linux 2.4, so it can carry a number.
 */
final class ProcessMarker {
  private static final String VARIABLE = "MCPSWAP_CHILD";
  private static final String LIMIT = "Max file locks";
  private static final long OWN_START = startOf(ProcessHandle.current());

  /** This process's id and the time: no other marker has it, and nobody would choose it. */
  private final String id =
      String.valueOf(
          (1L << 62) | (ProcessHandle.current().pid() << 40) | (System.nanoTime() & 0xFFFFFFFFFFL));

  /** Both programs replace themselves with the command, which so keeps their process id. */
  void putOn(ProcessBuilder builder) {
    List<String> words = new ArrayList<>();
    // Under a lower hard limit, prlimit would fail instead of starting the command.
    if (limits(ProcessHandle.current()).endsWith(" unlimited")) {
      program("prlimit")
          .ifPresent(prlimit -> words.addAll(List.of(prlimit, "--locks=" + id + ":")));
    }
    program("setsid").ifPresent(words::add);
    words.addAll(builder.command());
    builder.command(words).environment().put(VARIABLE, id);
  }

  /** Whether {@code process} stems from {@code root}, on which this marker was put. */
  boolean isOn(ProcessHandle process, Process root) {
    // Most processes are older than this one, which spares two files of each.
    return startOf(process) >= OWN_START
        && (statField(process, 3).equals(String.valueOf(root.pid()))
            || limits(process).startsWith(id + " ")
            || procFile(process, "environ").contains(VARIABLE + "=" + id + "\0"));
  }

  /** In ticks from the system's start; 0 for a process that is gone. */
  private static long startOf(ProcessHandle process) {
    return Long.parseLong("0" + statField(process, 19));
  }

  /** A field of {@code /proc/PID/stat}, counted from the one after the program's name. */
  static String statField(ProcessHandle process, int index) {
    String stat = procFile(process, "stat");
    String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", index + 2);
    return fields.length > index ? fields[index] : "";
  }

  /** The soft and the hard limit, with spaces between them. */
  private static String limits(ProcessHandle process) {
    String all = procFile(process, "limits");
    int start = all.indexOf(LIMIT) + LIMIT.length();
    int unit = all.indexOf("locks", start);
    return start < LIMIT.length() || unit < 0 ? "" : all.substring(start, unit).strip();
  }

  static Optional<String> program(String name) {
    return Stream.of("/usr/bin/" + name, "/bin/" + name)
        .filter(path -> Files.isExecutable(Path.of(path)))
        .findFirst();
  }

  private static String procFile(ProcessHandle process, String name) {
    try {
      return Files.readString(Path.of("/proc", String.valueOf(process.pid()), name), ISO_8859_1);
    } catch (IOException goneOrNotOurs) {
      return "";
    }
  }
}
