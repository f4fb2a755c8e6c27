package dev.mcpswap.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.agent.rows.BuiltInAgents;
import dev.mcpswap.cli.Main;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.host.Host;
import dev.mcpswap.testing.AnyJdk;
import dev.mcpswap.testing.Launcher;
import dev.mcpswap.testing.Sandboxed;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the {@code console} blocks of each page from top to bottom, in the demo's home folder. A
 * comment {@code <!-- step: NAME -->} in a page runs that function of steps.sh on the way.
 */
@Tag("processes")
@AnyJdk
class ExamplesTest extends Sandboxed {
  private static final Pattern STEP_OR_BLOCK =
      Pattern.compile("(?ms)^<!-- step: (\\w+) -->$|^```console\n(.*?)^```$");
  private static final Path JDK = Path.of(System.getProperty("java.home"), "bin");
  private static final Path CLONE = Path.of("").toAbsolutePath();

  @TempDir static Path classes;

  static List<Page> pages() {
    return Page.all();
  }

  @BeforeAll
  static void compileTheRelease() {
    String[] words = {"-d", classes + "", "src/demo/DemoServer.java", "src/demo/DemoAgent.java"};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, words)).isZero();
  }

  @BeforeEach
  void makeTheDemosHome() {
    Launcher.path();
    box.env.put("PATH", box.home + "/bin:" + box.env.get("PATH"));
    box.program("javac", "exec '" + JDK + "/javac' -J-XX:TieredStopAtLevel=1 \"$@\"");
    box.program("java", "exec '" + JDK + "/java' \"$@\"");
    box.exec("cp", "-R", classes.toString(), box.home + "/released").ok();
    shell(". \"$clone/src/demo/home.sh\"");
    box.cwd = box.home.resolve("notes-mcp");
  }

  @ParameterizedTest
  @MethodSource("pages")
  void eachPageShowsWhatItsCommandsPrint(Page page) {
    assertThat(page.text()).as("an example in %s", page).contains("```console\n$ ");
    String real =
        STEP_OR_BLOCK
            .matcher(page.text())
            .replaceAll(found -> Matcher.quoteReplacement(replay(found)));
    page.mustRead(real, ExamplesTest::steady);
  }

  private String replay(MatchResult found) {
    if (found.group(1) != null) {
      shell(". \"$clone/src/test/resources/dev/mcpswap/manual/steps.sh\"; " + found.group(1));
      return found.group();
    }
    return found
        .group(2)
        .lines()
        .filter(line -> line.startsWith("$ "))
        .map(line -> line + "\n" + run(line.substring(2)))
        .collect(Collectors.joining("", "```console\n", "```"));
  }

  private String run(String line) {
    String printed = line.matches("(scripts/)?mcpswap .*") ? mcpswap(line) : shell(line);
    return printed
        .replace(box.home.toString(), "~")
        .replace(box.root + "/bin/", "/usr/bin/")
        .replace("MCPSWAP_SYSTEM_ROOT, ", "")
        // Progress comes only where the machine is slow.
        .replaceAll("(?m)^[a-z].* \\(\\d+ s\\)\n", "");
  }

  /** In this process, which saves a start of Java for each line. A shell still splits the words. */
  private String mcpswap(String line) {
    List<String> words = shell("printf '%s\\n' " + line).lines().skip(1).toList();
    ByteArrayOutputStream both = new ByteArrayOutputStream();
    Terminal terminal = new Terminal(InputStream.nullInputStream(), both, both, box.capabilities);
    new Main(new Host(box.env, box.cwd), BuiltInAgents.registry(), terminal, box.disk).run(words);
    return both.toString(UTF_8);
  }

  private String shell(String script) {
    String prelude = "home=$HOME clone=$1 jdk=$2; ";
    return box.exec("sh", "-ec", prelude + script, "sh", CLONE + "", JDK + "").ok().all();
  }

  private static String steady(String text) {
    return text.replaceAll("\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d", "TIME")
        .replaceAll("\\b[\\d.]+ m?s\\b", "DURATION")
        .replaceAll("\\b[0-9a-f]{8,}\\b", "HASH");
  }
}
