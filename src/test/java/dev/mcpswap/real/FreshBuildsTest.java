package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.testing.Equipped;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** With real build tools, what is swapped in is the present code, and is not mistaken for old. */
@Tag("slowest")
class FreshBuildsTest extends Equipped {
  private static final String JAVA_SOURCE = "src/main/java/demo/Server.java";
  private static final String POM =
      """
      <project><modelVersion>4.0.0</modelVersion>
      <groupId>demo</groupId><artifactId>demo-mcp</artifactId><version>1</version>
      <properties><maven.compiler.source>17</maven.compiler.source>
      <maven.compiler.target>17</maven.compiler.target></properties>
      <build><plugins>%s</plugins></build></project>
      """;

  private void create(String fixture) {
    Path from = Path.of("src/test/resources/dev/mcpswap/real", fixture).toAbsolutePath();
    box.exec("cp", "-R", from + "/.", ".").ok();
    box.inRepo(".gitignore", "node_modules\ndist\nbuild\ntarget\n");
    box.origin();
  }

  /** Puts npm 12, Yarn 4 and tsc first on PATH. */
  private void useNewNodeTools() {
    box.env.put("PATH", tools("node-builds/node_modules/.bin") + ":" + box.env.get("PATH"));
    // Node has its own list of authorities, which lacks those that were added to the system's.
    box.env.put("NODE_EXTRA_CA_CERTS", "/etc/ssl/certs/ca-certificates.crt");
  }

  private void assertSwapsTo(String edition, String options) {
    box.run("use-local --cli codex --server s " + options).ok();
    List<String> words =
        new ArrayList<>(
            List.of(
                "sh", "-c", "cd; echo \"$0\" | \"$@\"", json("{'id':1,'method':'initialize'}")));
    words.add("env");
    box.at(CODEX, "mcp_servers", "s", "env")
        .members()
        .forEach((name, value) -> words.add(name + "=" + value.string().orElseThrow()));
    words.add(box.at(CODEX, "mcp_servers", "s", "command").string().orElseThrow());
    words.addAll(box.at(CODEX, "mcp_servers", "s", "args").stringItems());
    assertThat(box.start(words).finish().ok().out()).contains(edition);
  }

  private void edit(String source) {
    box.edit(box.repo.resolve(source).toString(), "EDITION-1", "EDITION-22");
  }

  @ParameterizedTest
  @ValueSource(strings = {"npm", "bun", "pnpm", "yarn"})
  void anInstallKeepsAPackageThatTheUserLinked(String manager) {
    box.env.put("npm_config_prefix", box.home.toString());
    box.write("lib/.keep", "");
    for (String edition : List.of("published", "linked")) {
      box.write(box.root + "/" + edition + "/package.json", "{'name':'@a/lib','version':'1.0.0'}");
      box.write(box.root + "/" + edition + "/index.js", "exports." + edition + " = () => 1");
    }
    String manifest =
        "{'name':'demo-mcp','version':'1.0.0','bin':'index.js',%s'dependencies':{'@a/lib':'file:../published/a-lib-1.0.0.tgz'}}";
    box.inRepo("index.js", "require('@a/lib').linked()");
    box.inRepo("package.json", manifest.formatted(""));
    String link =
        manager.endsWith("npm") ? "$0 link ../linked" : "(cd ../linked; $0 link); $0 link @a/lib";
    box.start(offline("sh", "-ec", "(cd ../published; npm pack); $0 install; " + link, manager))
        .finish()
        .ok();
    if (manager.equals("npm")) {
      box.inRepo("package.json", manifest.formatted("'scripts':{'prepare':'node index.js'},"));
    }
    box.run("use-local --cli codex --no-preflight").ok();
    assertThat(box.tree().keySet()).anyMatch(file -> file.endsWith("/.installed"));
    box.exec("node", "index.js").ok();
  }

  @Test
  void shadow8() {
    create("java");
    box.env.put("GRADLE_USER_HOME", tools("home/gradle").toString());
    box.inRepo(
        "build.gradle",
        """
        buildscript {
          repositories { mavenCentral() }
          dependencies { classpath 'com.gradleup.shadow:shadow-gradle-plugin:8.3.11' }
        }
        apply plugin: 'java'
        apply plugin: 'com.gradleup.shadow'
        jar { manifest { attributes 'Main-Class': 'demo.Server' } }
        """);
    box.exec("gradle", "--no-daemon", "shadowJar").ok();
    edit(JAVA_SOURCE);
    assertSwapsTo("EDITION-22", "");

    // Gradle rightly leaves the jar alone now, and the thin one is the newer.
    box.exec("touch", JAVA_SOURCE, "build/libs/demo-mcp.jar").ok();
    assertSwapsTo("EDITION-22", "");
    assertThat(box.read(CODEX)).contains("demo-mcp-all.jar");
  }

  @Test
  void aLeftoverQuarkusFolderLosesToTheJarJustBuilt() {
    create("java");
    // Quarkus is only declared; the jar plugin stands in for its uber-jar.
    box.inRepo(
        "pom.xml",
        String.format(
            POM,
            """
            <plugin><artifactId>maven-jar-plugin</artifactId><configuration>
            <archive><manifest><mainClass>demo.Server</mainClass></manifest></archive>
            <other><artifactId>quarkus-maven-plugin</artifactId></other></configuration></plugin>
            """));
    assertSwapsTo("EDITION-1", "");
    box.exec("sh", "-c", "cd target; mkdir quarkus-app; mv *.jar quarkus-app/quarkus-run.jar").ok();
    edit(JAVA_SOURCE);
    assertSwapsTo("EDITION-22", "");
  }

  @Test
  void testsAreSkippedEvenIfThePomSaysOtherwise() {
    create("java");
    box.inRepo(
        "pom.xml",
        String.format(
            POM,
            """
            <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version>
            <configuration><skipTests>false</skipTests><failIfNoTests>true</failIfNoTests>
            </configuration></plugin>
            """));
    assertSwapsTo("EDITION-1", "");
  }

  @Test
  void yarn4WithOnlyAPrepareScript() {
    create("node");
    useNewNodeTools();
    box.edit(box.repo + "/package.json", "\"build\"", "\"prepare\"");
    box.inRepo("yarn.lock", "");
    box.exec("sh", "-c", "yarn install && yarn run prepare").ok();
    edit("server.js");
    assertSwapsTo("EDITION-22", "");
  }

  @ParameterizedTest
  @ValueSource(strings = {"module", "commonjs"})
  void typeScriptUnderPlugAndPlay(String type) {
    create("node");
    useNewNodeTools();
    box.inRepo(
        "package.json",
        "{'name':'demo','type':'" + type + "','devDependencies':{'tsx':'4.23.16'}}");
    box.inRepo("edition.ts", "export enum Edition { NOW = 'EDITION-22' }");
    box.inRepo(
        "server.ts",
        box.read(box.repo + "/server.js")
            .replaceFirst(
                "#!.*", "import rl from 'readline'; import {Edition} from './edition.js';")
            .replace("require(\"readline\")", "rl")
            .replace("\"EDITION-1\"", "Edition.NOW"));
    box.inRepo("yarn.lock", "");
    box.exec("yarn", "install").ok();
    assertSwapsTo("EDITION-22", "--entry server.ts");
  }

  @Test
  void npm12FollowsAPullRequest() {
    create("node");
    useNewNodeTools();
    box.edit(box.repo + "/package.json", "\"build\"", "\"prepare\"");
    box.publish(box.git(box.origin(), "symbolic-ref HEAD"));
    box.publish("refs/pull/7/head");
    assertSwapsTo("EDITION-1", "--pr 7 --follow");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--tsBuildInfoFile node_modules/.tmp/record"})
  void incrementalTscMayLeaveTheEntryAlone(String options) {
    create("node");
    useNewNodeTools();
    box.inRepo(
        "tsconfig.json",
        "{'files':['server.js'],'compilerOptions':{'allowJs':true,'incremental':true,'outDir':'dist','types':[],'lib':['es5']}}");
    box.edit(box.repo + "/package.json", "mkdir -p dist && cp server.js dist", "tsc " + options);
    assertSwapsTo("EDITION-1", "");
    box.exec("touch", "server.js").ok();
    assertSwapsTo("EDITION-1", "");
  }

  @ParameterizedTest
  @CsvSource({"rust,rust/bin/cargo", "go,conda/bin/go"})
  void aCompilerThatLeavesItsBinaryAloneIsNotAskedTwice(String fixture, String compiler) {
    create(fixture);
    assertSwapsTo("EDITION-1", "");
    box.program(
        compiler.replaceFirst(".*/", ""), "echo $1 >>~/log; exec " + tools(compiler) + " \"$@\"");
    box.inRepo("examples/unrelated.rs", "fn main() {}");
    assertSwapsTo("EDITION-1", "");
    assertThat(box.read("log").lines()).containsOnlyOnce("build");
  }
}
