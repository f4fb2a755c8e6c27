package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Equipped;
import dev.mcpswap.testing.Run;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher, in surroundings where a plain {@code java} would not start. */
class LauncherTest extends Equipped {
  private static final String SERIAL = "-XX:+UseSerialGC";

  private String launcher;

  @BeforeEach
  void install() {
    launcher = unpackRelease("tools");
    box.write(CODEX, "a = 1\n");
  }

  private void useJdk(int version) {
    if (version == 25) {
      box.env.put("JAVA_HOME", tools("jdk25/lib/jvm").toString());
    }
  }

  private Run fromADeletedFolder(String shell, String program, String line) {
    String script = "mkdir -p gone && cd gone && rmdir ../gone && exec \"$0\" \"$1\" " + line;
    return box.exec("sh", "-c", script, shell, program);
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void theCallersJavaOptionsReachOnlyTheChildren(int jdk) {
    useJdk(jdk);
    String toy =
        box.server(
            "toy",
            "set -- \"$JAVA_TOOL_OPTIONS|$_JAVA_OPTIONS|$JDK_JAVA_OPTIONS|$(env | grep CALLERS)\"");
    List<String> values = List.of(SERIAL + " -Da='b  c'", "-XX:+UseParallelGC", "-javaagent:none");
    box.env.put("JAVA_TOOL_OPTIONS", values.get(0));
    box.env.put("_JAVA_OPTIONS", values.get(1));
    box.env.put("JDK_JAVA_OPTIONS", values.get(2));

    assertThat(box.exec(launcher, "use-local", "--cli", "claude", "--command", toy).ok().err())
        .matches("The server answers: .*\n");

    assertThat(box.starts(toy)).containsExactly(String.join("|", values) + "|");
    assertThat(box.root.resolve("tools/lib/mcpswap/mcpswap.jsa")).isNotEmptyFile();
    for (String own : List.of(SERIAL, "-Xmx99m -XX:+UseZGC", "-XX:+UseG1GC")) {
      box.env.put("MCPSWAP_JAVA_OPTIONS", own);
      assertThat(box.exec(launcher, "revert").ok().err()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void aDeletedFolderStopsOnlyWhatNeedsIt(int jdk) {
    useJdk(jdk);
    box.cwd = box.root;
    for (String shell : List.of("sh", "bash")) {
      String swap = "use-local --cli codex --no-preflight --command ";
      String repo = " --repo " + box.repo;
      for (String line : List.of(swap + "cat", swap + "bin/cat" + repo, "revert --repo .")) {
        if (line.startsWith("revert")) {
          fromADeletedFolder(shell, launcher, swap + "cat" + repo).ok();
        }
        assertThat(fromADeletedFolder(shell, launcher, line).expect(1).err())
            .contains("the current folder is gone");
      }
      box.exec("rmdir", box.repo.toString()).ok();

      for (String line : List.of("status", "status --server demo --cli codex")) {
        assertThat(fromADeletedFolder(shell, launcher, line).ok().out()).contains("active");
      }
      assertThat(fromADeletedFolder(shell, launcher, "doctor").out()).contains("Checked: 1 entry");
      fromADeletedFolder(shell, "../tools/bin/mcpswap", "revert").ok();
      assertThat(box.read(CODEX)).isEqualTo("a = 1\n");
      box.exec("mkdir", box.repo.toString()).ok();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void itStartsWithTwoGigabytesOfAddressSpace(int jdk) {
    useJdk(jdk);
    String toy = box.server("toy", "set -- \"${MALLOC_ARENA_MAX-unset}\"");

    box.exec(
            "sh",
            "-c",
            "ulimit -v 2097152 && exec \"$@\"",
            "sh",
            launcher,
            "use-local",
            "--watch",
            "--cli",
            "claude",
            "--command",
            toy)
        .ok();

    assertThat(box.starts(toy)).containsExactly("unset");
  }
}
