package dev.mcpswap.checkout.build;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Progress;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is run when, and what is taken as built, with scripts in the place of the build tools. */
class BuildTest extends Sandboxed {
  @BeforeEach
  void aNodeProject() {
    box.program("node", "");
    box.program(
        "npm",
        """
        echo $1 >>~/log
        if [ $1 = install ]; then mkdir -p node_modules/a && ! [ -e ~/broken ]; else . ./build.sh; fi
        """);
    box.inRepo("package.json", "{'name':'demo','bin':'dist/i.js','scripts':{'build':'x'}}");
    box.inRepo("build.sh", "mkdir -p dist; cp src/i.js dist");
    box.inRepo("src/i.js", "new");
    box.inRepo(".gitignore", "dist\nnode_modules\n");
    box.write("log", "");
  }

  private Run swap() {
    box.write("log", "");
    return box.run("use-local --cli codex --no-preflight");
  }

  private List<String> log() {
    return box.read("log").lines().toList();
  }

  private void leaveOld(String path) {
    box.exec("touch", "-t", "202001010000", box.inRepo(path, "old").toString()).ok();
  }

  @ParameterizedTest
  @CsvSource({
    "echo edit >src/i.js,build",
    "touch package.json,build",
    "mkdir node_modules/.cache,build",
    "echo >>package.json,install build",
    "echo {} >package-lock.json,install build",
    "mkdir -p libs/a; echo {} >libs/a/package.json,install build",
    "rm -r node_modules,install build",
    "rm -r node_modules/a,install build"
  })
  void anInstallIsRepeatedOnlyIfItWouldDoSomething(String change, String expected) {
    box.publish("refs/heads/main");
    swap().ok();
    assertThat(box.git(box.repo, "status --porcelain")).isEmpty();
    box.exec("sh", "-c", change).ok();
    swap().ok();
    assertThat(String.join(" ", log()).replace("run", "build")).isEqualTo(expected);
  }

  @Test
  void aFailedInstallIsRepeatedEvenIfItsCauseIsUndone() {
    swap().ok();
    box.write("broken", "");
    box.inRepo(".npmrc", "");
    swap().expect(1);
    box.exec("rm", ".npmrc", box.home + "/broken").ok();
    swap().ok();
    assertThat(log()).containsExactly("install", "run");
  }

  @Test
  void anInstallWithOtherWordsIsRun() {
    BuildRecipe.Step step =
        BuildRecipe.Step.in(box.repo, "npm", "install")
            .installing(new BuildRecipe.Install(List.of(), List.of("node_modules")));
    BuildRecipe.Step other = step.withWords(List.of("npm", "install", "--more"));
    List.of(step, step, other, other)
        .forEach(each -> builder().build(recipe(each), Builder.Occasion.SWAP));
    assertThat(log()).hasSize(2);
  }

  @Test
  void oneRunRepeatsNeitherStepsNorTheirFailure() {
    BuildRecipe.Step shared = BuildRecipe.Step.in(box.repo, "sh", "-c", "echo a | tee -a ~/log");
    BuildRecipe.Step failing = BuildRecipe.Step.in(box.repo, "sh", "-c", "echo b >>~/log; exit 3");
    Builder builder = builder();
    for (int i = 0; i < 2; i++) {
      assertThat(builder.build(recipe(shared), Builder.Occasion.SWAP).words()).containsExactly("a");
      assertThatThrownBy(() -> builder.build(recipe(shared, failing), Builder.Occasion.SWAP))
          .hasMessageContaining("status 3");
    }
    assertThat(log()).containsExactly("a", "b");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anOldFileThatTheBuildDoesNotMakeIsRefusedAndLeftAsItWas(boolean inGit) {
    if (inGit) {
      box.origin();
    }
    box.inRepo("build.sh", "cp src/i.js dist/other.js");
    leaveOld("dist/i.js");
    assertThat(swap().expect(1).err()).contains("dist/i.js is older than", "src/i.js");
    assertThat(box.repo.resolve("dist/i.js")).hasContent("old");
    assertThat(box.home.resolve(CODEX)).doesNotExist();
  }

  @Test
  void anOldFileThatTheBuildFoundUpToDateIsTaken() {
    box.inRepo("build.sh", "[ -e dist/i.js ] || cp src/i.js dist");
    leaveOld("dist/i.js");
    swap().ok();
    assertThat(box.exec("ls", "-A", "dist").out()).isEqualTo("i.js\n");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aShimIsNotABuildProduct(boolean inGit) {
    if (inGit) {
      box.origin();
    }
    box.edit(box.repo + "/package.json", "dist/i.js", "bin/shim.js");
    leaveOld("bin/shim.js");
    swap().ok();
    assertThat(log()).containsExactly("install", "run");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "plugins { id(\"io.quarkus\") }|assemble",
        "plugins { alias(libs.plugins.spring.boot) }|assemble",
        "plugins { alias(libs.plugins.fat.jar) }|assemble shadowJar"
      })
  void gradlePluginsAreKnownByIdAndByAlias(String script, String tasks) {
    box.program("java", "");
    box.program("gradle", "echo $* >~/log");
    box.inRepo("build.gradle.kts", script);
    box.inRepo("gradle/libs.versions.toml", "[plugins]\nfat-jar = 'com.gradleup.shadow:8.3.9'");
    assertThat(swap().expect(1).err()).contains("has not been built");
    assertThat(log()).containsExactly("--no-daemon --quiet " + tasks);
  }

  @ParameterizedTest
  @CsvSource({
    "state/multishells/4711_1767225600000,'',versions/default",
    "run/shell,'',versions/default",
    "run/shell,--command node,versions/default",
    "opt/node@22,'',opt/node@22"
  })
  void onlyALinkThatWillVanishIsLeftOutOfAProgramsPath(String link, String options, String kept) {
    box.link("versions/default", box.root);
    box.link(link, box.home.resolve("versions/default"));
    box.env.put("XDG_RUNTIME_DIR", box.home + "/run");
    box.env.put("PATH", box.home.resolve(link) + "/bin:/usr/bin:/bin");
    box.run("use-local --cli codex --no-preflight " + options).ok();
    assertThat(box.at(CODEX, "mcp_servers", "demo", "command").string())
        .contains(box.home.resolve(kept) + "/bin/node");
  }

  private static BuildRecipe recipe(BuildRecipe.Step... steps) {
    return new BuildRecipe(
        List.of(steps), output -> BuiltServer.ofSources(output.orElseThrow().toArray()));
  }

  private Builder builder() {
    return new Builder(
        box.repo, new Host(box.env, box.repo), null, new KnownSecrets(), new Silence());
  }

  private static final class Silence implements Progress {
    @Override
    public <T> T during(String what, Supplier<T> work) {
      return work.get();
    }

    @Override
    public void note(String text) {}

    @Override
    public void warn(String text) {}

    @Override
    public Optional<Boolean> confirm(String question) {
      return Optional.empty();
    }
  }

  @Test
  void onlyAFailureIsTriedAgainWithoutAnEdit() {
    BuildRecord failed = endedAt1000(new Problem("no network"));
    assertThat(List.of(failed.holdsAt(2000), failed.holdsAt(60_000))).containsExactly(true, false);
    assertThat(endedAt1000(null).holdsAt(60_000)).isTrue();
  }

  private static BuildRecord endedAt1000(Problem failure) {
    BuildRecord none = BuildRecord.NONE;
    return new BuildRecord(
        none.sources(), Set.of(), Set.of(), none.products(), none.good(), 1000, failure);
  }
}
