package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.GEMINI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.Sandbox;
import dev.mcpswap.testing.Sandboxed;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What a native image would need. None is built, so this holds the metadata against the code. */
class NativeImageTest extends Sandboxed {
  private static final Path RESOURCES = Path.of("src/main/resources");

  private static Value metadata() {
    return Json.parse(
        FileContents.readOrEmpty(
            RESOURCES.resolve("META-INF/native-image/dev.mcpswap/mcpswap/resource-config.json")));
  }

  @Test
  void everyResourceIsListed() throws IOException {
    List<String> patterns =
        metadata().get("resources").get("includes").items().stream()
            .map(each -> each.get("pattern").string().orElseThrow())
            .toList();
    try (Stream<Path> files = Files.walk(RESOURCES.resolve("dev"))) {
      assertThat(
              files.filter(Files::isRegularFile).map(file -> RESOURCES.relativize(file).toString()))
          .isNotEmpty()
          .allMatch(name -> patterns.stream().anyMatch(name::matches));
    }
  }

  @Test
  void theBundleHasTheMessageOfABrokenPom() throws IOException {
    String bundle = metadata().get("bundles").items().get(0).get("name").string().orElseThrow();
    Properties messages = new Properties();
    try (InputStream in =
        Files.newInputStream(
            Path.of(URI.create("jrt:/java.xml/" + bundle.replace('.', '/') + ".properties")))) {
      messages.load(in);
    }
    box.inRepo("pom.xml", "<project>");

    assertThat(box.run("tools").expect(1).err())
        .contains(messages.getProperty("MarkupEntityMismatch"));
  }

  @Test
  void anEntryNamesTheExecutableAndNoJava() {
    box.write(GEMINI, "{}");
    List<String> command =
        new ArrayList<>(
            Sandbox.mcpswap("use-local --watch --no-preflight --cli gemini --command /bin/cat"));
    command.add(1, "-Dorg.graalvm.nativeimage.imagecode=runtime");

    box.start(command).finish().ok();

    Value entry = box.at(GEMINI, "mcpServers", "demo");
    assertThat(Path.of(entry.get("command").string().orElseThrow()))
        .isEqualTo(FileContents.realPath(Path.of(command.get(0))));
    assertThat(entry.get("args").stringItems()).startsWith("relay", "-");
  }
}
