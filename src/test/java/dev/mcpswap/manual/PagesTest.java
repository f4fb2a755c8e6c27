package dev.mcpswap.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Evidence;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.Registry;
import dev.mcpswap.agent.rows.BuiltInAgents;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.testing.Sandboxed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PagesTest extends Sandboxed {
  private static final String TABLE_HEAD =
      """
      | `--cli` | Config on Linux | Moved by | Gets a new entry | Compared with |
      |---|---|---|---|---|
      """;

  @Test
  void theManualStaysShort() {
    assertThat(Page.all()).hasSizeLessThanOrEqualTo(9);
    assertThat(Page.all().stream().flatMap(page -> matches("(\\S+)", page.text())).count())
        .isLessThan(11_000);
  }

  @Test
  void everyLinkLeadsToAFileAndAHeading() {
    List<Page> pages = new ArrayList<>(Page.all());
    pages.add(new Page(Path.of("CHANGES.md")));
    for (Page page : pages) {
      for (String link : matches("\\]\\(([^):]+)\\)", page.prose()).toList()) {
        String[] parts = link.split("#", 2);
        Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
        assertThat(target).as("%s in %s", link, page).exists();
        if (parts.length == 2) {
          assertThat(new Page(target).anchors()).as("%s in %s", link, page).contains(parts[1]);
        }
      }
    }
  }

  @Test
  void theSourcesNameOnlyPagesThatExist() throws IOException {
    for (String root : List.of("src", "scripts", "justfile")) {
      try (Stream<Path> files = Files.walk(Path.of(root))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          matches("\\b(docs/[\\w-]+\\.md)", FileContents.readOrEmpty(file))
              .forEach(page -> assertThat(Path.of(page)).as("named in %s", file).exists());
        }
      }
    }
  }

  @Test
  void theTableOfAgentsIsTheRegistry() {
    Page page = new Page(Path.of("docs/agents.md"));
    Registry registry = BuiltInAgents.registry();
    String rows =
        registry.all().stream()
            .map(cli -> row(cli, registry.isUsual(cli), page))
            .collect(Collectors.joining());
    assertThat(page.text()).contains(TABLE_HEAD);
    page.mustRead(
        page.text()
            .replaceFirst(
                Pattern.quote(TABLE_HEAD) + "(\\|.*\n)*",
                Matcher.quoteReplacement(TABLE_HEAD + rows)),
        UnaryOperator.identity());
  }

  /** The registry does not know which version was run, so the page keeps its own word on that. */
  private String row(CLIInfo cli, boolean usual, Page page) {
    String version =
        cli.evidence() == Evidence.DOCUMENTATION
            ? "documentation"
            : cli.evidence() == Evidence.THIRD_PARTY
                ? "third parties"
                : matches("(?m)^\\| " + cli.name() + " \\|.*\\| (\\d[^|]*) \\|$", page.text())
                    .findFirst()
                    .orElseThrow(() -> new AssertionError("give " + cli.name() + " a version"));
    String variables =
        cli.config().candidates().stream()
            .flatMap(PagesTest::variablesOf)
            .filter(name -> !name.isEmpty())
            .distinct()
            .map(name -> "`" + name + "`")
            .collect(Collectors.joining(", "));
    return "| %s | `~/%s` | %s | %s | %s |\n"
        .formatted(
            cli.name(),
            box.home.relativize(box.configOf(cli.name())),
            variables,
            usual ? "yes" : "if named",
            version);
  }

  private static Stream<String> variablesOf(Place place) {
    if (place instanceof Place.User user) {
      return Stream.of(user.variable());
    }
    if (place instanceof Place.Named named) {
      return Stream.of(named.variable());
    }
    if (place instanceof Place.BySystem each) {
      return variablesOf(each.onLinux());
    }
    return ((Place.FirstOf) place).places().stream().flatMap(PagesTest::variablesOf);
  }

  private static Stream<String> matches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1));
  }
}
