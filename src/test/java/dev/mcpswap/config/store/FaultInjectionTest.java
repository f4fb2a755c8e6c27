package dev.mcpswap.config.store;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mcpswap.config.store.disk.Disk;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Disks;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandbox;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Fails the Nth file operation of a command, for every N. */
@AnyJdk
class FaultInjectionTest {
  private static final String SWAP =
      "use-local --no-preflight --command /bin/cat --cli claude,codex,gemini,pi ";
  private static final List<String> CONFIGS = List.of(CLAUDE, CODEX, GEMINI, ".pi/agent/mcp.json");

  enum Fault {
    CRASH,
    DISK_FULL_ONCE,
    DENIED_FROM_THEN_ON
  }

  enum Scenario {
    FIRST_SWAP(List.of(), SWAP + "-- one"),
    SECOND_SWAP(List.of(SWAP + "-- one"), SWAP + "--env K=v -- two"),
    REVERT(List.of(SWAP + "-- one", SWAP + "--server other"), "revert");

    private final String setUp;
    private final String command;

    Scenario(List<String> setUp, String command) {
      this.setUp = String.join("\n", setUp);
      this.command = command;
    }
  }

  static Stream<Arguments> combinations() {
    return Stream.of(Scenario.values())
        .flatMap(s -> Stream.of(Fault.values()).map(f -> Arguments.of(s, f)));
  }

  @ParameterizedTest
  @MethodSource("combinations")
  void aPlainRevertAfterwardsRestoresEverything(
      Scenario scenario, Fault fault, @TempDir Path folder) throws IOException {
    Sandbox box = new Sandbox(folder);
    box.write(CLAUDE, "{ 'mcpServers': {'demo': {'command': 'a'}} }");
    // A hard link makes this one a write in place; gemini's file and folder have to be created.
    Files.createLink(
        box.home.resolve("twin"), box.write(CODEX, "[mcp_servers.demo]\nurl = 'a long address'\n"));
    box.write(".pi/agent/mcp.json", "{}");
    Map<String, String> original = box.tree();

    // The texts that the configs pass through when nothing fails.
    Set<String> texts = new HashSet<>();
    AtomicInteger operations = new AtomicInteger();
    prepare(box, scenario);
    box.disk =
        Disks.hooked(
            (operation, arguments) -> {
              operations.incrementAndGet();
              texts.addAll(configs(box));
            });
    box.run(scenario.command).ok();
    List<String> intended = configs(box);
    texts.addAll(intended);

    assertThat(operations.get()).isGreaterThan(30);

    for (int n = 1; n <= operations.get(); n++) {
      recover(box, original, "before " + n);
      prepare(box, scenario);
      box.disk = faulty(fault, n);
      try {
        Run run = box.run(scenario.command);
        assertThat(run.exit() == 0 ? configs(box) : intended)
            .as("exit 0 at " + n)
            .isEqualTo(intended);
        assertThat(run.err().contains("error: ")).as(run.all()).isEqualTo(run.exit() != 0);
      } catch (Disks.Crash crash) {
        assertThat(fault).isEqualTo(Fault.CRASH);
      }
      assertThat(texts).as("at " + n).containsAll(configs(box));
      if (fault == Fault.CRASH) {
        crashWhileRecovering(box, n % 23 + 1);
      }
    }
    recover(box, original, "at the end");
  }

  @Test
  void everyFileIsSyncedBeforeItsRenameAndItsFolderAfter(@TempDir Path folder) {
    Sandbox box = new Sandbox(folder);
    box.write(CODEX, "");
    List<String> log = new ArrayList<>();
    box.disk =
        Disks.hooked(
            (operation, arguments) ->
                log.add(
                    operation
                        + " "
                        + ((Path) arguments[0])
                            .getFileName()
                            .toString()
                            .replaceAll("\\.mcpswap-.*", "~")
                            .replaceAll("^\\.?codex-.*?(~?)$", "backup$1")));

    box.swap("--cli codex").ok();

    String state = "create .state.json~, sync .state.json~, rename .state.json~, sync mcpswap";
    assertThat(String.join(", ", log))
        .isEqualTo(
            "createFolder mcpswap, sync state, "
                + state
                + ", createFolder backups, sync mcpswap, create backup~, sync backup~, rename"
                + " backup~, sync backups, createLike config.toml, sync"
                + " .config.toml~, rename .config.toml~, sync .codex, "
                + state);
  }

  @Test
  void foldersDeletionsAndWritesInPlaceAreSyncedToo(@TempDir Path folder) throws IOException {
    Sandbox box = new Sandbox(folder);
    Files.createLink(box.home.resolve("twin"), box.write(CODEX, ""));
    StringBuilder log = new StringBuilder();
    box.disk =
        Disks.hooked(
            (operation, arguments) ->
                log.append(operation + " " + ((Path) arguments[0]).getFileName() + ", "));

    box.swap("--cli codex,pi").ok();
    box.run("revert").ok();

    assertThat(log.toString())
        .contains("createFolder agent, sync .pi, sync home, ", "delete mcp.json, sync agent, ")
        .containsPattern(
            "sync backups, overwrite config.toml, sync config.toml, delete \\S+rescue");
  }

  @Test
  void aWriteInPlaceThatFailsHalfwayPutsTheOldTextBack(@TempDir Path folder) throws IOException {
    Sandbox box = new Sandbox(folder);
    Path config = box.write(CODEX, "a = 1\n");
    Files.createLink(box.home.resolve("twin"), config);
    Map<String, String> before = box.tree();
    AtomicBoolean failed = new AtomicBoolean();
    box.disk =
        Disks.hooked(
            (operation, arguments) -> {
              if (operation.equals("overwrite") && !failed.getAndSet(true)) {
                Files.writeString(config, "a = 1\n\n[mcp_s");
                throw new IOException("No space left on device");
              }
            });
    box.swap("--cli codex").expect(1);
    assertThat(box.tree()).isEqualTo(before);
  }

  /** HardshipTest has a real mount point, which takes root. */
  @ParameterizedTest
  @CsvSource({"Device or resource busy,0", "Input/output error,1"})
  void onlyARenameOntoAMountPointFallsBackToAWriteInPlace(
      String reason, int exit, @TempDir Path folder) {
    Sandbox box = new Sandbox(folder);
    Path config = box.write(CODEX, "");
    box.disk =
        Disks.hooked(
            (operation, arguments) -> {
              if (operation.equals("rename") && arguments[1].equals(config)) {
                throw new FileSystemException(null, null, reason);
              }
            });
    assertThat(box.swap("--cli codex").expect(exit).out()).contains(exit == 0 ? "added" : "failed");
    assertThat(box.read(CODEX).contains("/bin/cat")).isEqualTo(exit == 0);
  }

  @Test
  void aWriteThatFailedLeavesNoRecordAndNoBackup(@TempDir Path folder) {
    Sandbox box = new Sandbox(folder);
    box.write(CODEX, "a = 1");
    Map<String, String> before = box.tree();
    box.disk =
        Disks.hooked(
            (operation, arguments) -> {
              if (operation.equals("createLike")) {
                throw new IOException("No space left on device");
              }
            });

    assertThat(box.swap("--cli codex").expect(1).err())
        .contains("config.toml: No space left on device");

    assertThat(box.tree()).isEqualTo(before);
    assertThat(box.run("status --json").rows("entries")).isEmpty();
  }

  @Test
  void aTornWriteInPlaceLeavesACopyThatRevertNames(@TempDir Path folder) throws IOException {
    Sandbox box = new Sandbox(folder);
    Path config = box.write(GEMINI, "{'a':1}");
    Files.createLink(box.home.resolve("twin"), config);
    box.disk =
        Disks.hooked(
            (operation, arguments) -> {
              if (operation.equals("overwrite")) {
                Files.writeString(config, "{\"a\":1,\"mcp");
                throw new Disks.Crash();
              }
            });
    assertThatThrownBy(() -> box.swap("--cli gemini")).isInstanceOf(Disks.Crash.class);

    box.disk = Disk.REAL;
    String error = box.run("revert").expect(1).err();

    Path rescue =
        box.backups().stream()
            .filter(file -> file.toString().endsWith(".rescue"))
            .findFirst()
            .orElseThrow();
    assertThat(error).contains(rescue.toString());
    assertThat(rescue).hasContent("{\"a\":1}");
  }

  private static void prepare(Sandbox box, Scenario scenario) {
    box.disk = Disks.quick();
    scenario.setUp.lines().forEach(line -> box.run(line).ok());
  }

  private static void crashWhileRecovering(Sandbox box, int n) {
    box.disk = Disks.crashingAt(n);
    try {
      box.run("revert").ok();
    } catch (Disks.Crash expected) {
      // The next revert has to cope with this as well.
    }
  }

  private static void recover(Sandbox box, Map<String, String> original, String when) {
    box.disk = Disks.quick();
    box.run("revert").ok();
    assertThat(box.tree()).as(when).isEqualTo(original);
    assertThat(box.run("status --json").ok().rows("entries")).isEmpty();
  }

  private static List<String> configs(Sandbox box) {
    return CONFIGS.stream().map(file -> FileContents.readOrEmpty(box.home.resolve(file))).toList();
  }

  private static Disk faulty(Fault fault, int n) {
    AtomicInteger count = new AtomicInteger();
    return fault == Fault.CRASH
        ? Disks.crashingAt(n)
        : Disks.hooked(
            (operation, arguments) -> {
              if (count.incrementAndGet() == n && fault == Fault.DISK_FULL_ONCE) {
                Disks.writeHalf(operation, arguments);
                throw new IOException("No space left on device");
              } else if (count.get() >= n && fault == Fault.DENIED_FROM_THEN_ON) {
                throw new AccessDeniedException(arguments[0].toString());
              }
            });
  }
}
