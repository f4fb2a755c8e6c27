package dev.mcpswap.checkout.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A compiler that never cleans up, and a server that loads whatever is in {@code dist}. */
class DeletedSourcesTest extends Sandboxed {
  @BeforeEach
  void makeProject() {
    box.program(
        "npm",
        "[ $1 = run ] || exit 0; cd src; for f in $(find . -name '*.ts'); do mkdir -p"
            + " ../dist/${f%/*}; cp $f ../dist/${f%.ts}.js; cp $f ../dist/${f%.ts}.d.ts; done");
    box.server("node", "");
    box.inRepo("package.json", "{'name':'demo','bin':'bin/launch.js','scripts':{'build':'tsc'}}");
    List.of("bin/launch.js", "src/index.ts", "src/tools/kept.ts", "src/tools/gone.ts")
        .forEach(file -> box.inRepo(file, file));
    box.inRepo(".gitignore", "dist\nbackup\n");
  }

  private Run swap() {
    return box.run("use-local --cli codex");
  }

  private List<String> tools() {
    return FileContents.list(box.repo.resolve("dist/tools")).stream()
        .map(file -> file.getFileName().toString())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void whatWasBuiltFromADeletedSourceGoesAndTheUsersOwnCopyStays(boolean inGit) {
    if (inGit) {
      box.git(box.repo, "init -q");
    }
    Path copy = box.inRepo("backup/tools/gone.js", "");
    box.inRepo("backup/tools/kept.js", "");
    swap().ok();
    ScratchFolder.deleteTree(box.repo.resolve("src/tools/gone.ts"));

    assertThat(box.run("tools").ok().err()).contains("Removed " + box.repo + "/dist/tools/gone.js");
    assertThat(tools()).containsExactly("kept.d.ts", "kept.js");
    assertThat(copy).exists();
  }

  @Test
  void aLeftoverOfUnknownOriginIsNamedAndNotTouched() {
    Path old = box.inRepo("dist/tools/old.js", "");
    box.inRepo("dist/chunk-A1B2C3D4.js", "");
    assertThat(swap().expect(1).err()).contains(old + " has no source").doesNotContain("chunk");
    assertThat(old).exists();

    box.inRepo(".mcpswap.toml", "ignore = ['dist/tools/old.js']");
    swap().ok();
    assertThat(old).exists();
  }

  @Test
  void dataThatIsNamedLikeADeletedFixtureStays() {
    box.program("npm", "touch data/users.json");
    box.inRepo(".gitignore", "data");
    box.git(box.repo, "init -q");
    List.of("fixtures/users.json", "fixtures/notes.json", "data/users.json", "data/notes.json")
        .forEach(file -> box.inRepo(file, "[]"));
    swap().ok();
    ScratchFolder.deleteTree(box.repo.resolve("fixtures/notes.json"));
    swap().ok();
    assertThat(box.repo.resolve("data/notes.json")).exists();
  }

  @Test
  void aSourceMapShowsTheOrigin() {
    box.inRepo("dist/tools/old.js", "");
    box.write(
        box.repo.resolve("dist/tools/old.js.map"), "{\"sources\": [\"../../src/tools/old.ts\"]}");
    swap().ok();
    assertThat(tools()).noneMatch(name -> name.startsWith("old"));
  }

  @Test
  void aBundlesNeighboursAreLeftAlone() {
    box.program("npm", "mkdir -p dist; cat src/index.ts >dist/index.js");
    Path other = box.inRepo("dist/worker.js", "");
    swap().ok();
    assertThat(other).exists();
  }

  @Test
  void aFileThatTheUserMovedToTheOutputIsNotLost() {
    box.git(box.repo, "init -q");
    box.inRepo("src/release.js", "by hand");
    swap().ok();
    box.exec("mv", "src/release.js", "dist").ok();
    assertThat(swap().ok().err()).contains("It is kept in");
    box.exec("grep", "-r", "by hand", box.home.toString()).ok();
  }

  @Test
  void aFileThatGitTracksIsNoLeftover() {
    box.git(box.repo, "init -q");

    Path script = box.inRepo("dist/release.js", "");
    box.git(box.repo, "add -f dist/release.js");
    swap().ok();
    assertThat(script).exists();
  }

  @Test
  void aSourceThatGitIgnoresIsNotGone() {
    box.git(box.repo, "init -q");
    box.inRepo(".gitignore", "dist\nsrc/config.ts\n");
    box.inRepo("src/config.ts", "");
    swap().ok();
    box.program("npm", "touch dist/index.js");
    swap().ok();
    assertThat(box.repo.resolve("dist/config.js")).exists();
  }

  @Test
  void aCopyThatKeepsItsDateWasMadeByTheBuild() {
    swap().ok();
    box.program(
        "npm", "sleep 0.02; cp -p bin/launch.js dist/polyfill.js; chmod -x dist/polyfill.js");
    swap().ok();
  }
}
