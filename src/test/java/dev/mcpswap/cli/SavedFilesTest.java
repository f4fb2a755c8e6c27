package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.rows.BuiltInAgents;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.host.Host;
import dev.mcpswap.testing.Sandboxed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Configs as people and their tools save them. */
class SavedFilesTest extends Sandboxed {
  private static final String JSON_TEXT =
      """
      {
        "note": "x",
        "mcpServers": {
          "demo": {
            "command": "uvx",
            "args": ["demo-mcp", "--read-only"]
          }
        }
      }
      """;
  private static final String TOML_TEXT =
      """
      note = "x"

      [mcp_servers.demo]
        command = "uvx"
        args = ["demo-mcp", "--read-only"]
      """;

  enum Habit {
    BYTE_ORDER_MARK,
    CRLF,
    TABS,
    NO_FINAL_NEWLINE,
    OTHER_SCRIPTS,
    ODD_SPACING;

    String apply(String text) {
      return switch (this) {
        case BYTE_ORDER_MARK -> "\uFEFF" + text;
        case CRLF -> text.replace("\n", "\r\n");
        case TABS -> text.replace("  ", "\t");
        case NO_FINAL_NEWLINE -> text.stripTrailing();
        case OTHER_SCRIPTS -> text.replace("\"x\"", "\"日本語 עברית 😀\"");
        case ODD_SPACING -> "\n\n" + text.replace("\"x\"", "  \t\"x\" ") + " \n\n";
      };
    }
  }

  @ParameterizedTest
  @EnumSource(Habit.class)
  void aHabitChangesNothingButItself(Habit habit) {
    box.inRepo(".mcpswap.toml", habit.apply("command = '/bin/cat'\n"));
    box.write(CLAUDE, habit.apply(JSON_TEXT));
    box.write(CODEX, habit.apply(TOML_TEXT));
    Map<String, String> before = box.tree();
    UnaryOperator<String> swapped =
        text -> habit.apply(text.replace("uvx", "/bin/cat").replace("\"demo-mcp\", ", ""));

    box.run("use-local --no-preflight --cli claude,codex --scope user").ok();

    assertThat(box.read(CLAUDE)).isEqualTo(swapped.apply(JSON_TEXT));
    assertThat(box.read(CODEX)).isEqualTo(swapped.apply(TOML_TEXT));
    box.run("revert").ok();
    assertThat(box.tree()).isEqualTo(before);
  }

  /** Give a folder of valid TOML documents, such as toml-test's, as {@code -DtomlSuite=DIR}. */
  @Test
  void everyDocumentOfATomlSuiteTakesASwapWithItsOwnBytesIntact() throws IOException {
    for (Path document : filesIn("tomlSuite", ".toml")) {
      String text = Files.readString(document);
      box.write(box.home.resolve(CODEX), text);
      box.swap("--cli codex --env K=v").ok();
      assertThat(box.read(CODEX)).as(document.toString()).startsWith(text);
      revertsExactly(CODEX, text);
    }
  }

  /** Give a folder of configs named {@code agent-anything} as {@code -Dsamples=DIR}. */
  @Test
  void everySampleSwapsAndRevertsByteForByte() throws IOException {
    int known = 0;
    for (Path sample : filesIn("samples", "")) {
      String cli = sample.getFileName().toString().replaceFirst("-.*", "");
      Optional<CLIInfo> row = BuiltInAgents.registry().named(cli);
      if (row.isEmpty()) {
        continue;
      }
      known++;
      Path config = InstalledAgent.locate(row.get(), new Host(box.env, box.cwd)).config();
      box.write(config, Files.readString(sample));
      box.swap("--cli " + cli + " --scope user --env K=v -- a").ok();
      assertThat(config).content().contains("/bin/cat");
      revertsExactly(config.toString(), Files.readString(sample));
    }
    assertThat(known).as("samples of known CLIs").isPositive();
  }

  /** Without the backup, so that it is the splice that gets it right. */
  private void revertsExactly(String config, String text) throws IOException {
    Files.delete(box.backups().get(0));
    box.run("revert").ok();
    assertThat(box.read(config)).isEqualTo(text);
  }

  private static List<Path> filesIn(String property, String ending) throws IOException {
    assumeTrue(System.getProperty(property) != null, "no -D" + property + " given");
    try (Stream<Path> all = Files.walk(Path.of(System.getProperty(property)))) {
      List<Path> files =
          all.filter(Files::isRegularFile)
              .filter(file -> file.toString().endsWith(ending))
              .toList();
      assertThat(files).isNotEmpty();
      return files;
    }
  }
}
