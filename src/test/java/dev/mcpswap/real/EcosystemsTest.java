package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.io;
import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.Host;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.probe.Client;
import dev.mcpswap.server.probe.Probe;
import dev.mcpswap.server.probe.Prober;
import dev.mcpswap.testing.Equipped;
import dev.mcpswap.testing.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each ecosystem's real toolchain, on a server that reports its folder, edition and arguments. */
class EcosystemsTest extends Equipped {
  private static final String POM =
      "<project><modelVersion>4.0.0</modelVersion><groupId>demo</groupId><version>1</version>%s</project>";
  private static final String JAVA_17 =
      "<properties><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target></properties>";

  /** Makes the project as a member of a monorepo, or at the root, and stands in it. */
  private void create(String kind, boolean member) {
    box.cwd = member ? box.repo.resolve("packages/server") : box.repo;
    io(() -> Files.createDirectories(box.cwd));
    String fixture =
        Map.of("uv", "python", "cargo", "rust", "go", "go", "maven", "java", "gradle", "java")
            .getOrDefault(kind, "node");
    box.exec(
            "cp",
            "-R",
            Path.of("src/test/resources/dev/mcpswap/real", fixture).toAbsolutePath() + "/.",
            ".")
        .ok();
    switch (kind) {
      case "maven" ->
          box.write(
              box.cwd.resolve("pom.xml"),
              String.format(
                  POM,
                  "<artifactId>demo-mcp</artifactId>"
                      + JAVA_17
                      + (member
                          ? "<dependencies><dependency><groupId>demo</groupId><artifactId>lib</artifactId><version>1</version></dependency></dependencies>"
                          : "")));
      case "gradle" -> {
        box.write(
            box.cwd.resolve("build.gradle"),
            """
            plugins { id 'application' }
            application { mainClass = 'demo.Server'
             applicationName = 'demo-mcp' }
            """);
        box.inRepo(
            "settings.gradle",
            "rootProject.name = 'demo-mcp'\n" + (member ? "include 'packages:server'" : ""));
      }
      default -> {}
    }
    if (member) {
      createWorkspace(kind, fixture);
    }
    if (fixture.equals("node")) {
      box.start(List.of("sh", "-c", "cd \"$0\" && " + kind + " install", box.repo.toString()))
          .finish()
          .ok();
      // Without dependencies, bun writes no lock file.
      if (kind.equals("bun") && !member) {
        box.edit(
            box.repo + "/package.json",
            "\"files\"",
            "\"packageManager\": \"bun@1.5.0\", \"files\"");
      }
    }
    box.inRepo(".gitignore", "node_modules\n");
  }

  private void createWorkspace(String kind, String fixture) {
    if (fixture.equals("node")) {
      box.inRepo("package.json", "{'private':true,'workspaces':['packages/*']}");
      box.inRepo(
          "packages/lib/package.json",
          "{'name':'lib','version':'1.0.0','scripts':{'build':'touch index.js'}}");
      box.edit(
          box.cwd + "/package.json",
          "\"files\"",
          json(
              "'dependencies': {'lib': '"
                  + (kind.equals("pnpm") ? "workspace:*" : "1.0.0")
                  + "'}, 'files'"));
      box.edit(box.cwd + "/server.js", "const serverInfo", "require('lib');\nconst serverInfo");
    }
    switch (kind) {
      case "pnpm" -> box.inRepo("pnpm-workspace.yaml", "packages: [packages/*]");
      case "uv" -> box.inRepo("pyproject.toml", "[tool.uv.workspace]\nmembers = ['packages/*']");
      case "cargo" ->
          box.inRepo("Cargo.toml", "[workspace]\nmembers = ['packages/*']\nresolver = '2'");
      case "go" -> box.inRepo("go.work", "go 1.21\nuse ./packages/server\n");
      case "maven" -> {
        box.inRepo(
            "pom.xml",
            String.format(
                POM,
                "<artifactId>all</artifactId><packaging>pom</packaging><modules><module>lib</module><module>packages/server</module></modules>"));
        box.inRepo("lib/pom.xml", String.format(POM, "<artifactId>lib</artifactId>"));
      }
      default -> {}
    }
  }

  /** Starts what was written, from another folder and with hardly any variables, as Codex does. */
  private void assertStarts(String edition) {
    List<String> words =
        new ArrayList<>(box.at(CODEX, "mcp_servers", "mine", "args").stringItems());
    words.add(0, box.at(CODEX, "mcp_servers", "mine", "command").string().orElseThrow());
    Map<String, String> env =
        new HashMap<>(
            Map.of("HOME", box.home.toString(), "PATH", tools("conda/bin") + ":/usr/bin:/bin"));
    box.at(CODEX, "mcp_servers", "mine", "env")
        .members()
        .forEach((name, text) -> env.put(name, text.string().orElseThrow()));

    Probe probe =
        new Prober(Client.PLAIN, Duration.ofMinutes(2), new KnownSecrets())
            .probe(new Endpoint.Command(words, new Host(env, box.home)), false);

    assertThat(probe)
        .isInstanceOfSatisfying(
            Probe.Answered.class,
            answer -> {
              assertThat(answer.handshake().name()).isEqualTo(box.home.toString());
              assertThat(answer.handshake().version()).isEqualTo(edition + " --read-only");
              assertThat(answer.strayOutput()).isEmpty();
            });
  }

  private String register() {
    String config = "[mcp_servers.mine]\ncommand = '/released/demo-mcp'\nargs = ['--read-only']\n";
    box.write(CODEX, config);
    return config;
  }

  private void editSources() {
    box.exec(
            "sh",
            "-c",
            "grep -rl --exclude-dir=.git EDITION-1 . | grep -E"
                + " '(server\\.(py|js)|\\.(rs|go|java))$' | grep -v dist/ | xargs sed -i"
                + " s/EDITION-1/EDITION-22/")
        .ok();
  }

  @ParameterizedTest
  @ValueSource(strings = {"uv", "npm", "pnpm", "yarn", "bun", "cargo", "go", "maven", "gradle"})
  void aCheckoutAndThenItsPullRequestStartFromAnotherFolder(String kind) {
    create(kind, false);
    box.publish("refs/pull/7/head");
    String config = register();

    Run run = box.run("use-local --cli codex").ok();
    assertStarts("EDITION-1");
    editSources();
    if (!run.out().contains("picked up whenever")) {
      assertThat(box.run("doctor --cli codex").out()).contains("is older than");
      box.run("use-local --cli codex").ok();
    }
    assertStarts("EDITION-22");

    box.run("use-local --cli codex --pr 7").ok();
    assertStarts("EDITION-1");
    box.run("revert").ok();
    assertThat(box.read(CODEX)).isEqualTo(config);
    box.expireCheckouts();
    assertThat(box.cachedCheckouts()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"uv", "npm", "pnpm", "yarn", "bun", "cargo", "go", "maven", "gradle"})
  void aMemberOfAMonorepoStarts(String kind) {
    create(kind, true);
    box.publish("refs/merge-requests/7/head");
    register();
    box.run("use-local --cli codex --pr 7 --yes").ok();
    assertStarts("EDITION-1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"uv", "npm"})
  void aFollowedPullRequestRunsWhatIsPushedNext(String kind) {
    create(kind, false);
    if (kind.equals("npm")) {
      box.edit(box.repo + "/package.json", "\"build\"", "\"prepare\"");
      // npm cannot read a repository whose HEAD leads nowhere.
      box.publish(box.git(box.origin(), "symbolic-ref HEAD"));
    }
    box.publish("refs/pull/7/head");
    register();
    box.run("use-local --cli codex --pr 7 --follow").ok();
    assertStarts("EDITION-1");
    editSources();
    box.publish("refs/pull/7/head");
    assertStarts("EDITION-22");
  }

  @Test
  void aScriptThatUvDoesNotInstallIsNotTakenFromPath() {
    box.server("demo-mcp", "");
    box.inRepo(
        "pyproject.toml",
        "[project]\nname = 'demo-mcp'\nversion = '1'\nscripts = { demo-mcp = 'a:b' }");
    assertThat(box.run("use-local --cli codex").expect(1).err()).contains("no [build-system]");
  }
}
