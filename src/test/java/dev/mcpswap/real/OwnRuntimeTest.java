package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.STATE;
import static dev.mcpswap.testing.Sandbox.io;
import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.relay.TestAgent;
import dev.mcpswap.testing.Equipped;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** What scripts/release builds for people who have no Java. */
@Execution(ExecutionMode.CONCURRENT)
class OwnRuntimeTest extends Equipped {
  private static final String COPY = STATE + "/runtime-for-relays";

  private static Path release;

  @BeforeAll
  static void build(@TempDir Path folder) {
    Sandbox builder = new Sandbox(folder);
    equip(builder);
    Path clone = cloneInto(builder, "my clone");
    builder.exec(clone + "/scripts/release").ok();
    release = clone.resolve("target/release");
  }

  @BeforeEach
  void makeCheckout() {
    box.write(GEMINI, "{}");
    box.inRepo(".mcpswap.toml", "server = 'demo'\ncommand = ['sh', '{repo}/server.sh']\n");
    box.inRepo(".gitignore", "*.starts\n");
    answer("first");
    box.git(box.repo, "init -q");
    box.env.put("JAVA_HOME", "/nonexistent");
    box.program("java", "exit 99");
  }

  private void answer(String text) {
    box.inRepo(
        "server.sh",
        "other() { reply '"
            + json("'result':{'content':[{'type':'text','text':'" + text + "'}]}")
            + "'; }\n"
            + Sandbox.serverLoop());
  }

  private static String[] released(String pattern) {
    return FileContents.list(release).stream()
        .filter(file -> file.getFileName().toString().matches(pattern))
        .map(Path::toString)
        .toArray(String[]::new);
  }

  private String unpack(String folder, String pattern) {
    Path prefix = io(() -> Files.createDirectories(box.root.resolve(folder)));
    box.exec(
            "tar", "-xzf", released(pattern)[0], "-C", prefix.toString(), "--strip-components", "1")
        .ok();
    return prefix + "/bin/mcpswap";
  }

  private String unpack(String folder) {
    return unpack(folder, ".*-linux-.*\\.tar\\.gz");
  }

  private Run sh(String script, String parameter) {
    return box.exec("sh", "-c", script, parameter);
  }

  private TestAgent connect() {
    return new TestAgent(box.at(GEMINI, "mcpServers", "demo"), "/usr/bin:/bin").reading().opened();
  }

  @Test
  void everyFormSwapsFollowsAnEditAndReverts() {
    box.env.put("JAVA_HOME", System.getProperty("java.home"));
    assertThat(
            box.exec(
                    "node",
                    Path.of("src/release/try.mjs").toAbsolutePath().toString(),
                    release.toString())
                .ok()
                .out()
                .lines())
        .hasSize(3);
  }

  @Test
  void theArchiveKeepsItsClassesUnderASpaceOnALargeMachineAndStartsInLittleMemory() {
    String launcher = unpack("my tools");

    String logged =
        "MCPSWAP_JAVA_OPTIONS='-Xlog:class+load -XX:MaxRAM=256g' \"$0\" status --cli codex | grep"
            + " 'cli.Main \\|picocli.CommandLine '";
    assertThat(sh(logged, launcher).out().lines())
        .hasSize(2)
        .allMatch(line -> line.contains("source: shared"));
    assertThat(
            box.exec(
                    "grep",
                    "-c",
                    "dev/mcpswap/relay/Reloader",
                    box.root + "/my tools/lib/mcpswap/runtime/lib/server/classes.jsa")
                .ok()
                .out())
        .isNotBlank();
    sh("ulimit -v 2097152 && \"$0\" use-local --watch --cli gemini && \"$0\" revert", launcher)
        .ok();
    assertThat(box.root.resolve("my tools/share/man/man1/mcpswap.1")).isNotEmptyFile();
  }

  @Test
  void theCopyLastsForAsLongAsAnEntryNamesIt() {
    String launcher = unpack("tools");
    Path copy = box.home.resolve(COPY);
    sh(
            "\"$0\" use-local --watch --cli gemini --dry-run && ! \"$0\" use-local --watch --cli"
                + " gemini --command false",
            launcher)
        .ok();
    assertThat(copy).doesNotExist();

    box.inRepo(".mcp.json", "{'mcpServers':{'demo':{'command':'demo-mcp'}}}");
    sh(
            "\"$0\" use-local --watch --cli gemini,claude --scope user --project-files && \"$0\""
                + " revert --cli gemini",
            launcher)
        .ok();
    assertThat(box.read(box.repo + "/.mcp.json")).contains(copy.toString());
    io(() -> Files.deleteIfExists(copy.resolve("current/lib/mcpswap/runtime/lib/modules")));
    sh("\"$0\" use-local --cli claude --scope user --project-files", launcher).ok();
    sh("\"$0\" revert --forget && \"$0\" revert", launcher).ok();
    assertThat(copy.resolve("current/bin/mcpswap")).isExecutable();

    box.inRepo(".mcp.json", "{}");
    box.exec(launcher, "revert").ok();
    assertThat(copy).doesNotExist();
  }

  @Test
  void aRunningRelayOutlivesAnUpgradeAndTheEndOfTheCopy() {
    sh("\"$0\" use-local --watch --cli gemini", unpack("old")).ok();
    ScratchFolder.deleteTree(box.root.resolve("old"));
    String newer = unpack("new");
    box.write(box.root.resolve("new/lib/mcpswap/checksum"), "another build");

    try (TestAgent agent = connect()) {
      box.exec(newer, "use-local", "--cli", "codex").ok();
      assertThat(box.read(COPY + "/current/lib/mcpswap/checksum")).isEqualTo("another build");
      answer("second");
      assertThat(agent.call("read")).isEqualTo("second");

      box.exec(newer, "revert").ok();
      assertThat(box.home.resolve(COPY)).doesNotExist();
      answer("third");
      assertThat(agent.call("read")).isEqualTo("third");
    }
  }

  @Test
  void eitherArchiveCanBeUnpackedOverTheOther() {
    box.env.put("JAVA_HOME", System.getProperty("java.home"));
    String portable = "mcpswap-[\\d.]+\\.tar\\.gz";
    String source =
        "MCPSWAP_JAVA_OPTIONS=-XshowSettings:properties \"$0\" -V 2>&1 | grep java.home";
    sh("\"$0\" use-local --watch --cli gemini", unpack("tools", portable)).ok();

    assertThat(sh(source, unpack("tools")).out()).contains("lib/mcpswap/runtime");
    try (TestAgent agent = connect()) {
      answer("second");
      assertThat(agent.call("read")).isEqualTo("second");
    }
    assertThat(sh(source, unpack("tools", portable)).out())
        .contains(System.getProperty("java.home"));
  }

  @Test
  void npmsCommandNeedsNodeOnlyOnceAndItsEntryOutlivesTheCache() {
    String packages =
        Stream.of(released(".*\\.tgz"))
            .map(file -> "--package '" + file + "'")
            .collect(Collectors.joining(" "));
    box.start(
            offline(
                "sh",
                "-c",
                "npx --yes --offline --ignore-scripts "
                    + packages
                    + " mcpswap use-local --watch --cli gemini"))
        .finish()
        .ok();
    String command =
        FileContents.list(box.home.resolve(".npm/_npx")).get(0) + "/node_modules/.bin/mcpswap";

    box.program("node", "exit 99");
    assertThat(box.exec(command, "status", "--json").ok().rows("entries", "swap", "watched"))
        .containsExactly("active true");

    ScratchFolder.deleteTree(box.home.resolve(".npm"));
    try (TestAgent agent = connect()) {
      assertThat(agent.call("read")).isEqualTo("first");
    }
  }
}
