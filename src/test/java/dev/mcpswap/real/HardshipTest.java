package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.STATE;
import static dev.mcpswap.testing.Sandbox.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Equipped;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The installed program as a plain user, under SIGKILL, and on a huge config. */
class HardshipTest extends Equipped {
  private static final String TOML =
      "[mcp_servers.demo]\ncommand = 'a long command, so that the file shrinks'\n";
  private static final String SWAP = " use-local --no-preflight --command /bin/cat --cli ";
  private static final String AS_NOBODY = "setpriv --reuid 65534 --regid 65534 --clear-groups ";

  private String launcher;

  @BeforeEach
  void install() {
    launcher = unpackRelease("tools");
    box.write(CODEX, TOML);
  }

  /** Runs a script as root in the home folder, with mounts of its own; {@code m} is mcpswap. */
  private Run asNobody(String script) {
    String prelude =
        "set -e; chmod 755 "
            + box.root
            + "; cd; chown -R 65534:65534 .; m() { "
            + AS_NOBODY
            + launcher
            + " \"$@\"; }; C="
            + CODEX
            + "; ";
    return box.exec("unshare", "-m", "sh", "-c", prelude + script);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "chmod 555 .codex",
        "ln $C twin",
        "cp -p $C outside; mount --bind outside $C",
        "chown 0:65534 $C; chmod 664 $C",
        "chown 65534:0 $C; chmod 640 $C"
      })
  void whereARenameCannotServeTheFileIsWrittenInPlace(String setUp) {
    String identity = "stat -c '%i %u %g %a' $C >&2; ";
    Run run =
        asNobody(
                setUp
                    + "; "
                    + identity
                    + "m"
                    + SWAP
                    + "codex --server demo; grep -q /bin/cat $C; "
                    + identity
                    + "m revert >/dev/null; "
                    + identity
                    + "cat $C; ls -A .codex")
            .ok();

    assertThat(run.out()).endsWith(TOML + "config.toml\n");
    assertThat(run.err().lines().distinct()).hasSize(1);
    assertThat(box.backups()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "chmod 444 $C|is read-only",
        "chown 0:0 $C|is read-only",
        "rm $C; chmod 555 .codex|.codex is read-only",
        "chmod 000 $C|permission denied",
        "mount --bind $C $C; mount -o remount,ro,bind $C|is read-only",
        "rm $C; ln -s config.toml $C|form a loop",
        "rm $C; mkdir $C|is a folder",
        "rm $C; mkfifo $C|is a pipe"
      })
  void whatCannotBeWrittenIsRefusedAndLeavesNoRecord(String setUp, String message) {
    Run run = asNobody(setUp + "; m" + SWAP + "codex || echo exit $?; m revert").ok();
    assertThat(run.err()).contains(message);
    assertThat(run.out()).contains("exit 1", "Nothing to revert.");
  }

  @Test
  void anAclAndExtendedAttributesStayThroughAnAtomicWrite() {
    String show = "getfacl -n $C >&2; getfattr -d $C >&2; ";
    Run run =
        asNobody(
                "chmod 600 $C; setfacl -m u:1234:r $C; setfattr -n user.note -v mine $C; "
                    + show
                    + "echo = >&2; i=$(stat -c %i $C); m"
                    + SWAP
                    + "codex --server demo; test $i != $(stat -c %i $C); "
                    + show
                    + "echo = >&2; m revert; "
                    + show)
            .ok();
    List<String> shown = List.of(run.err().split("(?m)^=\n", -1));
    assertThat(shown).hasSize(3).containsOnly(shown.get(0));
    assertThat(shown.get(0)).contains("user:1234:r--", "group::---", "user.note=\"mine\"");
  }

  @Test
  void aDanglingLinkIsWrittenThroughAndDanglesAgain() {
    Run run =
        asNobody(
            "rm $C; ln -s ../real.toml $C; m"
                + SWAP
                + "codex; stat -c 'mode %a' real.toml; m revert; test -L $C; test ! -e real.toml");
    assertThat(run.ok().out()).contains("mode 600");
  }

  @Test
  void rootLeavesAUsersFileTheUsers() {
    Run run =
        asNobody(
            launcher + SWAP + "codex --server demo; grep -q /bin/cat $C; stat -c 'owner %u %g' $C");
    assertThat(run.ok().out()).contains("owner 65534 65534");
  }

  @Test
  void aFullDiskLosesNothing() {
    String fill =
        "cp -p $C saved; mount -t tmpfs -o size=8k,uid=65534 none .codex; cp -p saved $C; cat"
            + " /dev/zero >.codex/filler 2>&- || true; ";
    Run run =
        asNobody(fill + "m" + SWAP + "codex || echo exit $?; cmp saved $C; m revert; ls -A .codex")
            .ok();
    assertThat(run.err()).contains("No space left on device");
    assertThat(run.out()).contains("exit 1").endsWith("Nothing to revert.\nconfig.toml\nfiller\n");
  }

  @Test
  void afterASigkillAtAnyMomentARevertRestoresEverything() {
    String clis = "codex,cursor,gemini,grok,agy,opencode,pi,copilot,qwen";
    box.write(GEMINI, "{'padding':'" + "x".repeat(2_000_000) + "'}");
    box.exec(launcher, "--version").ok();
    Map<String, String> original = box.tree();
    Random random = new Random(20261225);
    java.io.File state = box.home.resolve(STATE + "/state.json").toFile();
    int interrupted = 0;

    for (int round = 0; round < 40; round++) {
      boolean reverting = round % 2 == 1;
      if (reverting) {
        box.run(SWAP + clis).ok();
      }
      long length = state.length();
      try (Running running =
          box.start(List.of((launcher + (reverting ? " revert" : SWAP + clis)).split(" ")))) {
        await("the first write", () -> state.length() != length || !running.process.isAlive());
        LockSupport.parkNanos(random.nextInt(40_000_000));
        interrupted += running.process.destroyForcibly().onExit().join().exitValue() == 0 ? 0 : 1;
      }
      box.run("revert").ok();
      assertThat(box.tree().equals(original))
          .as("round %d left %s", round, box.tree().keySet())
          .isTrue();
    }
    assertThat(interrupted).isGreaterThan(10);
  }

  @Test
  void aConfigOf240MegabytesSwapsAndRevertsWithTheDefaults() throws IOException {
    Path config = box.home.resolve(CLAUDE);
    try (java.io.Writer out = Files.newBufferedWriter(config)) {
      out.write("{\"paste\":\"" + "é".repeat(20_000_000) + "\",\"projects\":{");
      for (int i = 0; i < 2000; i++) {
        out.write(
            "\"/p"
                + i
                + "\":{\"history\":["
                + "{\"display\":\"a line of history\"},".repeat(3130)
                + "1]},");
      }
      out.write("\"/last\":{}}}");
    }
    assertThat(Files.size(config)).isGreaterThan(240_000_000);
    Path copy = Files.copy(config, box.root.resolve("copy"));

    box.exec((launcher + SWAP + "claude").split(" ")).ok();
    assertThat(Files.mismatch(config, copy)).isNotNegative();
    box.exec(launcher, "revert").ok();

    assertThat(Files.mismatch(config, copy)).isNegative();
  }
}
