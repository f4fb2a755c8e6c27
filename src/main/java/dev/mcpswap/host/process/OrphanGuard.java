package dev.mcpswap.host.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Problem;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import dev.mcpswap.host.ScratchFolder;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A small shell that ends this process's children if it is killed without warning, as some agents
 * do to their servers. No shutdown hook runs then, but the shell's input ends.
 *
 * <p>It has a session of its own, as the children have, so a kill of the whole group misses it.
 */
public final class OrphanGuard {
  /**
   * A line names a scratch folder, or else all the children. Each leads a group, where there is
   * setsid.
   */
  private static final String SCRIPT =
      """
      trap '' HUP INT TERM
      while read -r line; do
        case $line in /*/mcpswap-[0-9]*) set -- "$@" "$line" ;; *) ids=$line ;; esac
      done
      signal() { for id in $ids; do kill -s "$1" -- "-$id" || kill -s "$1" "$id"; done; }
      [ -z "$ids" ] || { signal TERM; sleep 0.15; signal KILL; }
      [ $# -eq 0 ] || rm -rf -- "$@"
      """;

  private static final Map<ProcessTree, String> children = new HashMap<>();
  private static @Nullable Process shell;

  private OrphanGuard() {}

  /** Guards every child that is started from now on. Windows has no shell to do it. */
  public static synchronized void start(Host host) {
    if (host.os() == Os.WINDOWS || shell != null) {
      return;
    }
    List<String> words = new ArrayList<>(ProcessMarker.program("setsid").stream().toList());
    words.addAll(List.of("/bin/sh", "-c", SCRIPT, "mcpswap-guard"));
    ProcessBuilder builder =
        new ProcessBuilder(words).redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD);
    builder.environment().clear();
    builder.environment().put("PATH", "/usr/bin:/bin");
    try {
      shell = builder.start();
    } catch (IOException e) {
      throw Problem.of("cannot start /bin/sh", e);
    }
  }

  /** Takes the known members of a tree; none once it has ended. */
  static synchronized void set(ProcessTree tree, Set<ProcessHandle> members) {
    if (shell == null) {
      return;
    }
    children.put(
        tree, members.stream().map(member -> "" + member.pid()).collect(Collectors.joining(" ")));
    children.values().remove("");
    send(shell, String.join(" ", children.values()));
  }

  /**
   * Ends the guard if it has no child to guard. At its exit, Java waits 0.3 s for a running one.
   */
  public static synchronized void stopIfIdle() {
    if (shell != null && children.isEmpty()) {
      shell.destroyForcibly();
      shell = null;
    }
  }

  /** Has the folder deleted after the children have ended, should it still be there. */
  public static synchronized void deleteAtEnd(ScratchFolder folder) {
    String path = folder.path().toString();
    // The shell would take each line for a path of its own.
    if (shell != null && !path.contains("\n")) {
      send(shell, path);
    }
  }

  private static void send(Process shell, String line) {
    try {
      shell.getOutputStream().write((line + "\n").getBytes(UTF_8));
      shell.getOutputStream().flush();
    } catch (IOException killed) {
      // The shutdown hooks still serve every other way of ending.
    }
  }
}
