package dev.mcpswap.manual;

import static dev.mcpswap.testing.Sandbox.io;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.host.FileContents;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One Markdown file of the manual. */
record Page(Path file) {
  static List<Page> all() {
    Stream<Path> docs = FileContents.list(Path.of("docs")).stream().sorted();
    return Stream.concat(Stream.of(Path.of("README.md")), docs)
        .filter(file -> file.toString().endsWith(".md"))
        .map(Page::new)
        .toList();
  }

  String text() {
    return io(() -> Files.readString(file));
  }

  /** Without code blocks, in which neither {@code #} nor brackets mean anything. */
  String prose() {
    return text().replaceAll("(?ms)^```.*?^```", "");
  }

  /** The names by which links reach its headings. */
  List<String> anchors() {
    return prose()
        .lines()
        .filter(line -> line.startsWith("#"))
        .map(line -> line.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'))
        .map(anchor -> anchor.toLowerCase(Locale.ROOT))
        .toList();
  }

  /**
   * Fails unless the page reads as {@code real} does. With {@code -DupdateManual}, it is rewritten.
   *
   * @param steady takes out of a text what differs from run to run
   */
  void mustRead(String real, UnaryOperator<String> steady) {
    if (Boolean.getBoolean("updateManual") && !steady.apply(text()).equals(steady.apply(real))) {
      io(() -> Files.writeString(file, real));
    }
    assertThat(steady.apply(text()).lines())
        .as("%s, which `just docs` brings up to date", file)
        .containsExactlyElementsOf(steady.apply(real).lines().toList());
  }
}
