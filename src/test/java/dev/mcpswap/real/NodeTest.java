package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.io;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Equipped;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only npm and pnpm themselves can show. */
class NodeTest extends Equipped {
  @BeforeEach
  void makeServer() {
    box.write(
        box.repo.resolve("server.js"),
        io(() -> Files.readString(Path.of("src/test/resources/dev/mcpswap/real/node/server.js"))));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aPrepareScriptThatBuildsIsTheOnlyBuild(boolean ignoresScripts) {
    box.env.put("npm_config_ignore_scripts", String.valueOf(ignoresScripts));
    box.inRepo(
        "package.json",
        "{'name':'demo','bin':'dist/server.js','scripts':{'prepare':'npm run build','build':'echo"
            + " >>../builds; mkdir -p dist; cp server.js dist'}}");
    box.run("use-local --cli codex").ok();
    assertThat(box.read(box.root + "/builds")).hasSize(1);
    box.edit(box.repo + "/server.js", "EDITION-1", "EDITION-2");
    assertThat(box.run("use-local --cli codex").ok().err()).contains("EDITION-2");
  }

  @Test
  void pnpmTakesOverFromAnotherInstallWithoutAskingAndAStartScriptBuilds() {
    box.inRepo("lib/package.json", "{'name':'lib','version':'1.0.0'}");
    box.inRepo(
        "package.json",
        "{'name':'demo','main':'gone.js','dependencies':{'lib':'file:lib'},'scripts':{'start':'cp"
            + " server.js out.js && node out.js --stdio'}}");
    box.inRepo("bun.lock", "stale");
    box.exec("pnpm", "install", "--store-dir", box.root + "/other-store").ok();
    assertThat(box.run("use-local --cli codex").ok().err()).contains("EDITION-1 --stdio");
  }
}
