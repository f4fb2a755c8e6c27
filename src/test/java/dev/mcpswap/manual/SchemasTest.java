package dev.mcpswap.manual;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.STATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.Launcher;
import dev.mcpswap.testing.Reviewed;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Schemas;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@link Run#json} checks the output of all other tests too. */
class SchemasTest extends Reviewed {
  @Test
  void theyDescribeWhatEachCommandPrintsAndStores() {
    Launcher.path();
    box.program("codex", "");
    box.write(CODEX, "[mcp_servers.demo]\ncommand = 'true'\n");
    branch("refs/pull/7/head", "write");
    for (String line :
        List.of(
            "detect",
            "use-local --dry-run",
            "use-local --pr 7",
            "status",
            "doctor --connect",
            "diff --pr 7 --base main",
            "use-local --ref main --watch",
            "status",
            "tools",
            "logs",
            "revert")) {
      String printed = box.run(line + " --json").ok().out();
      Schemas.OUTPUT.check(printed);
      assertThat(Schemas.OUTPUT.mistakesIn(withAnotherField(printed))).as(line).isNotEmpty();
      if (Files.exists(box.home.resolve(STATE + "/state.json"))) {
        Schemas.STATE.check(box.read(STATE + "/state.json"));
      }
    }
    assertThat(box.read(STATE + "/state.json")).contains("\"until\"");
    Schemas.OUTPUT.check(box.run("call read --pr 8 --json").expect(1).out());
  }

  @Test
  void theStateOfEveryFormatIsDescribed() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src/test/resources"))) {
      List<Path> states = files.filter(file -> file.endsWith("state.json")).toList();
      assertThat(states).hasSizeGreaterThanOrEqualTo(5);
      for (Path state : states) {
        String text = Files.readString(state);
        Schemas.STATE.check(text);
        assertThat(Schemas.STATE.mistakesIn(text.replace("\"since\"", "\"new\": 1, \"since\"")))
            .isNotEmpty();
      }
    }
  }

  @Test
  void everyObjectIsClosedAndEveryFieldHasADescription() {
    assertDescribed(Json.parse(Schemas.OUTPUT.text()));
    assertDescribed(Json.parse(Schemas.STATE.text()));
  }

  private static void assertDescribed(Value part) {
    if (part.get("properties").isPresent()) {
      assertThat(part.get("additionalProperties")).as("%s", part).isEqualTo(Value.of(false));
      assertThat(part.get("properties").members())
          .allSatisfy(
              (name, field) -> assertThat(field.get("description").string()).as(name).isPresent());
    }
    part.members().values().forEach(SchemasTest::assertDescribed);
    part.items().forEach(SchemasTest::assertDescribed);
  }

  private static String withAnotherField(String json) {
    return json.replaceFirst("\\{", "{\"undocumented\": 1,");
  }
}
