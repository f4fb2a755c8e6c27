package dev.mcpswap.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.mcpswap.model.Deadline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A process and everything that it started, even what it left behind when it exited.
 *
 * <p>An orphan is nobody's descendant any more. On Linux it is still found, by the session that the
 * root was given or by a variable that it inherited; elsewhere only descendants are. The new
 * session also has no terminal, so nothing in it can wait at a prompt.
 */
final class ProcessTree {
  private static final String MARKER = "MCPSWAP_CHILD";
  private static final Duration AFTER_TERM = Duration.ofSeconds(1);
  private static final Duration AFTER_KILL = Duration.ofSeconds(5);

  private final String id = ProcessHandle.current().pid() + "-" + System.nanoTime();
  private final Set<ProcessHandle> members = new HashSet<>();
  private @Nullable Process root;
  private boolean ended;

  synchronized void start(List<String> command, Host host) throws IOException {
    if (ended) {
      throw new IOException("shutting down");
    }
    List<String> words = new ArrayList<>(command);
    Stream.of("/usr/bin/setsid", "/bin/setsid")
        .filter(setsid -> Files.isExecutable(Path.of(setsid)))
        .findFirst()
        .ifPresent(setsid -> words.add(0, setsid));
    ProcessBuilder builder = new ProcessBuilder(words).directory(host.cwd().toFile());
    builder.environment().clear();
    builder.environment().putAll(host.env());
    builder.environment().put(MARKER, id);
    root = builder.start();
  }

  synchronized Process root() {
    return requireNonNull(root);
  }

  /** Looks for members now, while the links between parents and children still hold. */
  synchronized void noteMembers() {
    if (root == null) {
      return;
    }
    members.add(root.toHandle());
    List.copyOf(members).forEach(member -> member.descendants().forEach(members::add));
    String session = String.valueOf(root.pid());
    ProcessHandle.allProcesses()
        .filter(each -> statField(each, 3).equals(session) || isMarked(each))
        .forEach(members::add);
    members.removeIf(ProcessTree::isGone);
  }

  /** Asks every member to end, and then makes it. */
  synchronized void end() {
    ended = true;
    noteMembers();
    members.forEach(ProcessHandle::destroy);
    awaitEmpty(Deadline.after(AFTER_TERM));
    Deadline deadline = Deadline.after(AFTER_KILL);
    for (noteMembers(); !members.isEmpty() && !deadline.hasPassed(); noteMembers()) {
      members.forEach(ProcessHandle::destroyForcibly);
      awaitEmpty(deadline);
    }
  }

  private void awaitEmpty(Deadline deadline) {
    while (!members.isEmpty() && !deadline.hasPassed()) {
      LockSupport.parkNanos(10_000_000);
      members.removeIf(ProcessTree::isGone);
    }
  }

  private boolean isMarked(ProcessHandle process) {
    return procFile(process, "environ").contains(MARKER + "=" + id + "\0");
  }

  /** In a container without an init, an ended orphan stays a zombie for good. */
  private static boolean isGone(ProcessHandle process) {
    return !process.isAlive() || statField(process, 0).equals("Z");
  }

  /** A field of {@code /proc/PID/stat}, counted from the one after the program's name. */
  private static String statField(ProcessHandle process, int index) {
    String stat = procFile(process, "stat");
    String[] fields = stat.substring(stat.lastIndexOf(')') + 1).strip().split(" ", index + 2);
    return fields.length > index ? fields[index] : "";
  }

  private static String procFile(ProcessHandle process, String name) {
    try {
      return Files.readString(Path.of("/proc", String.valueOf(process.pid()), name), ISO_8859_1);
    } catch (IOException goneOrNotOurs) {
      return "";
    }
  }
}
