package dev.mcpswap.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest extends Sandboxed {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "stauts|did you mean status?",
        "use-local --dryrun|did you mean --dry-run?",
        "status --cli cluade|did you mean claude?",
        "status --cli cursor-agent|did you mean cursor?",
        "status --scope global|user or project",
        "use-local --pr 0|positive number",
        "use-local --pr -3|positive number",
        "use-local --pr x|positive number",
        "use-local --pr 42.5|positive number",
        "use-local --pr https://example.invalid/a/b/issues/1|URL of a pull or merge request",
        "use-local --pr 1 --ref a|cannot be used together",
        "use-local --ref a --follow|goes with --pr",
        "use-local --ref=--upload-pack=x|one branch, tag or commit",
        "use-local --remote a|goes with --pr, --ref",
        "diff --base a..b|one branch, tag or commit",
        "diff --entry a --command x|cannot be used together",
        "diff --fail-on some|breaking or any",
        "diff --markdown --json|cannot be used together",
        "use-local --follow|goes with --pr",
        "use-local --timeout 0|positive number",
        "use-local --env UNSET|no such variable",
        "use-local --env =x|KEY=VALUE",
        "use-local --server|Missing required parameter",
        "use-local --server=|not empty",
        "use-local --pr 1 --follow --command x|cannot be used together",
        "use-local --watch --no-watch|cannot be used together",
        "use-local here|after `--`",
        "call|needs a tool's name",
        "call a=b|needs a tool's name",
        "call t a=b c|input 2 is neither",
        "call t :=1|input 1 is neither",
        "call t a:=b|is not JSON",
        "call t a:=1,2|is not JSON",
        "call t a=1 a:=2|given twice",
        "call t --prr 1|did you mean --pr?",
        "tools a b|one tool's name at most",
        "logs -n x|number of records",
        "revert --force --forget|cannot be used together",
        "detect --repo x|has no option --repo"
      })
  void wrongUsageExitsWithTwoAndSaysWhatWasMeant(String line, String message) {
    Run run = box.run(line).expect(2);
    assertThat(run.err()).contains(message);
    assertThat(run.out()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "use-local",
        "status",
        "revert",
        "doctor",
        "diff",
        "tools",
        "call",
        "logs",
        "detect"
      })
  void everyCommandHasHelpWithExamplesThatFitsTheWindow(String command) {
    String help = box.run(command + " --help").ok().out();
    assertThat(help)
        .containsSubsequence("Examples:", "Options:", "--json", "--verbose")
        .doesNotContain("${", "qwen");
    assertThat(help.lines()).hasSizeLessThanOrEqualTo(45);
    assertThat(help.lines().dropWhile(line -> !line.equals("Options:")).skip(1))
        .allMatch(line -> line.strip().startsWith("-"));
    assertThat(box.run(command + " --help --verbose").ok().out().length())
        .isGreaterThanOrEqualTo(help.length());
    assertThat(help.lines()).allSatisfy(line -> assertThat(line.length()).isLessThanOrEqualTo(80));
    assertThat(box.run("--help").ok().out()).contains(command);
  }

  @Test
  void onlyTheFullHelpHasTheFinerRules() {
    assertThat(box.run("diff --help").ok().out()).doesNotContain("uncommitted");
    assertThat(box.run("diff --help --verbose").ok().out()).contains("uncommitted");
  }

  @Test
  void theVersionIsTheBuilds() {
    assertThat(box.run("--version").ok().out()).matches("mcpswap \\d+\\.\\d+\\.\\d+.*\n");
    assertThat(box.run("").expect(2).err()).contains("use-local");
  }

  @Test
  void anAtSignNamesNoFileOfArguments() {
    box.inRepo("demo", "--force");
    assertThat(box.swap("--cli codex --json --server @demo").ok().rows("results", "server"))
        .containsExactly("@demo");
  }

  @Test
  void aFailureUnderJsonIsStillOneObject() {
    assertThat(box.run("use-local --json").expect(1).json().get("error").string().orElseThrow())
        .contains("no agent CLI");
  }

  @Test
  void withoutAHomeNothingIsGuessed() {
    box.env.remove("HOME");
    assertThat(box.run("status").expect(1).err()).contains("HOME is not set");
  }
}
