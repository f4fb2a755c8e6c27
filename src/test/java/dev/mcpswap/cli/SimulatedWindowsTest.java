package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.OtherSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole commands on a Windows file system in memory. Nothing is built or started. */
class SimulatedWindowsTest {
  private static final String SWAP = "use-local --no-build --no-preflight --cli ";
  private static final String GEMINI = ".gemini/settings.json";
  private static final String NODE = "C:\\Program Files\\nodejs\\node.exe";
  private static final String SCRIPT = "C:\\my work\\demo\\dist\\index.js";

  private final OtherSystem pc = OtherSystem.windows();

  @BeforeEach
  void install() {
    for (String name : List.of("node.exe", "npm", "npm.cmd", "npx", "npx.cmd")) {
      pc.write("C:/Program Files/nodejs/" + name, "");
    }
    List.of("uv.exe", "go.exe", "java.exe", "cargo.exe", "cmd.exe")
        .forEach(name -> pc.write("C:/bin/" + name, ""));
    for (String checkout : List.of("C:/old/demo", "C:/my work/demo")) {
      pc.write(checkout + "/dist/index.js", "");
      pc.write(checkout + "/data.db", "");
      pc.cwd =
          pc.write(checkout + "/package.json", "{'name':'demo-mcp','bin':'dist/index.js'}")
              .getParent();
    }
  }

  @AfterEach
  void close() throws IOException {
    pc.close();
  }

  private void entry(String words) {
    List<String> all = List.of(words.split("\\|", -1));
    Value entry =
        Value.table()
            .with("command", all.get(0))
            .with("args", Value.strings(all.subList(1, all.size())));
    pc.write(GEMINI, "{'mcpServers':{'mine':" + Json.compact(entry) + "}}");
  }

  private String launch(String server) {
    Value entry = Json.parse(pc.read(GEMINI)).get("mcpServers").get(server);
    return entry.get("command").string().orElseThrow()
        + entry.get("args").stringItems().stream().map("|"::concat).collect(Collectors.joining());
  }

  @Test
  void programsAndFoldersAreFoundInAnyLetterCase() {
    Host host = pc.host();
    assertThat(host.which("NPM")).contains(pc.path("C:/Program Files/nodejs/npm.cmd"));
    assertThat(host.which("c:\\BIN\\uv")).contains(pc.path("C:/bin/uv.exe"));
    assertThat(host.which("what?")).isEmpty();
    assertThat(host.stateFolder()).isEqualTo(pc.path("AppData/Local/mcpswap/state"));
    pc.env.put("LocalAppData", "C:\\local");
    assertThat(pc.host().cacheFolder()).isEqualTo(pc.path("C:/local/mcpswap/cache"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "cmd|/c|npx|-y|demo-mcp|--own",
        "C:\\Windows\\System32\\CMD.EXE|/d|/C|npx -y demo-mcp@1.2.3 --own",
        "npx.cmd|-y|demo-mcp|--own",
        "cmd|/v:off|/c|NPX|-y|demo-mcp|--own",
        "C:\\Program Files\\nodejs\\NPX.CMD|demo-mcp|--own",
        "C:\\Users\\me\\AppData\\Roaming\\npm\\demo-mcp.cmd|--own",
        "node|C:\\Users\\me\\AppData\\Roaming\\npm\\node_modules\\demo-mcp\\dist\\index.js|--own",
        "node.exe|c:\\OLD\\demo\\dist\\index.js|--own",
        "cmd|/c|node|C:/old/demo/dist/index.js|--own"
      })
  void anEntryIsFoundSwappedToAnExeAndReverted(String words) {
    entry(words);
    String original = pc.read(GEMINI);
    pc.run(SWAP + "gemini").ok();
    assertThat(launch("mine")).isEqualTo(NODE + "|" + SCRIPT + "|--own");
    assertThat(pc.run("status --json --cli gemini").rows("entries", "source", "swap"))
        .containsExactly("local active");
    pc.run("revert").ok();
    assertThat(pc.read(GEMINI)).isEqualTo(original);
  }

  @Test
  void pathsIntoTheOldCheckoutMoveAndOtherArgumentsStayAsTheyAre() {
    entry("node|C:\\old\\demo\\dist\\index.js|--db=C:\\old\\demo\\data.db|D:\\notes|a&b|\\d+");
    assertThat(pc.run("status --json --cli gemini").rows("entries", "source"))
        .containsExactly("local");
    pc.run(SWAP + "gemini").ok();
    assertThat(launch("mine"))
        .isEqualTo(NODE + "|" + SCRIPT + "|--db=C:\\my work\\demo\\data.db|D:\\notes|a&b|\\d+");
  }

  @Test
  void cmdStaysForAVariableAndIsAddedForAShim() {
    entry("cmd|/d|/c|npx|-y|demo-mcp|%NOTES%");
    pc.run(SWAP + "gemini").ok();
    assertThat(launch("mine")).isEqualTo("cmd|/d|/c|call|" + NODE + "|" + SCRIPT + "|%NOTES%");
    pc.run(SWAP + "gemini --server mine --command npx -- other", "a b").ok();
    assertThat(launch("mine"))
        .isEqualTo("cmd|/c|call|C:\\Program Files\\nodejs\\npx.cmd|other|a b");
    for (String word : List.of("a&b", "100%", "say \"hi\"")) {
      assertThat(pc.run(SWAP + "gemini --server mine --command npx --", word).expect(1).err())
          .contains("`" + word + "` has a");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '"',
      value = {
        "pyproject.toml # \"project = {name='py',scripts={py='a:b'}}\n[build-system]\" #"
            + " .venv/Scripts/py.exe # C:\\bin\\uv.exe|run|--project|C:\\p|py",
        "Cargo.toml # package = {name='rs'} # src/main.rs # C:\\p\\target\\debug\\rs.exe",
        "build.gradle # plugins { id 'application' } # gradlew.bat #"
            + " cmd|/c|C:\\p\\build\\install\\p\\bin\\p.bat"
      })
  void eachEcosystemHasItsWindowsLaunch(
      String manifest, String text, String other, String expected) {
    pc.cwd = pc.write("C:/p/" + manifest, text).getParent();
    pc.write("C:/p/" + other, "");
    assertThat(pc.run(SWAP + "gemini --server s").ok().err()).doesNotContain("uv does not install");
    assertThat(launch("s")).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "npx -y demo-mcp --root %USERPROFILE%\\docs",
        "set KEY=abc&& npx -y demo-mcp --read-only",
        "cd /d C:\\old\\demo && node dist\\index.js --read-only"
      })
  void aLineThatNeedsCmdIsRefusedUnlessTheArgumentsAreGiven(String line) {
    entry("cmd|/c|" + line);
    assertThat(pc.run(SWAP + "gemini --server mine").expect(1).err()).contains("would be lost");
    pc.run(SWAP + "gemini --server mine -- --given").ok();
    assertThat(launch("mine")).isEqualTo(NODE + "|" + SCRIPT + "|--given");
  }

  @Test
  void aContainersValuesKeepTheirBackslashes() {
    entry("docker|run|-e|DB=CORP\\a.b|-v|C:\\x:/data|demo-mcp|/data|CORP\\bob|.\\d+");
    pc.run(SWAP + "gemini").ok();
    assertThat(launch("mine")).isEqualTo(NODE + "|" + SCRIPT + "|C:\\x|CORP\\bob|.\\d+");
    assertThat(pc.read(GEMINI)).contains("CORP\\\\a.b");
  }

  @Test
  void theRepositorysOwnBatchFileMovesAndAVariableKeepsItsSpelling() {
    List.of("C:/old/demo/run.bat", "C:/my work/demo/run.bat").forEach(file -> pc.write(file, ""));
    pc.write(
        GEMINI,
        "{'mcpServers':{'mine':{'command':'C:/old/demo/run.bat','args':['--own'],'env':{'FOO':'old'}}}}");
    pc.run(SWAP + "gemini --env foo=new").ok();
    assertThat(launch("mine")).isEqualTo("cmd|/c|call|C:\\my work\\demo\\run.bat|--own");
    assertThat(Json.parse(pc.read(GEMINI)).get("mcpServers").get("mine").get("env"))
        .isEqualTo(value("{'FOO':'new'}"));
    pc.write("C:/p(x86)/srv.cmd", "");
    assertThat(pc.run(SWAP + "gemini --server mine --command C:/p(x86)/srv.cmd").expect(1).err())
        .contains("cmd cannot start");
  }

  @Test
  void aRowOfTheUsersTakesBackslashesAndNamesAnImpossiblePath() {
    pc.write(".config/mcpswap/clients.toml", "[acme]\nconfig = '~\\\\acme.json'");
    pc.run(SWAP + "acme").ok();
    assertThat(pc.read("acme.json")).contains("node.exe");
    pc.write(".config/mcpswap/clients.toml", "[acme]\nconfig = 'C:/what?.json'");
    assertThat(pc.run("detect").expect(1).err()).contains("starting with a drive or ~/");
  }

  @Test
  void aPythonEntryKeepsItsRunnersOptions() {
    pc.cwd =
        pc.write("C:/p/pyproject.toml", "project = {name='py-mcp',scripts={py-mcp='a:b'}}")
            .getParent();
    entry("C:\\Users\\me\\.local\\bin\\uvx.exe|--with|extra|py-mcp==1.0|--own");
    assertThat(pc.run("status --json --cli gemini").rows("entries", "source"))
        .containsExactly("pinned");
    pc.run(SWAP + "gemini").ok();
    assertThat(launch("mine"))
        .isEqualTo("C:\\bin\\uv.exe|run|--with|extra|--project|C:\\p|py-mcp|--own");
  }

  @Test
  void aMavenProjectUsesItsWrapperAndSemicolons() {
    pc.cwd = pc.write("C:/p/pom.xml", "<project><artifactId>p</artifactId></project>").getParent();
    pc.write("C:/p/mvnw.cmd", "");
    pc.write("C:/p/src/main/java/a/Main.java", "package a; void main(");
    pc.write("C:/p/target/mcpswap-classpath.txt", "C:\\lib\\a.jar");
    pc.run(SWAP + "gemini --server s").ok();
    assertThat(launch("s"))
        .isEqualTo("C:\\bin\\java.exe|-cp|C:\\p\\target\\classes;C:\\lib\\a.jar|a.Main");
  }

  @Test
  void everySpellingOfClaudesProjectKeyIsSwapped() {
    String own = "{'mcpServers':{'mine':{'command':'npx','args':['demo-mcp','ARG']}}}";
    pc.write(
        ".claude.json",
        "{'projects':{'C:/my work/demo':"
            + own.replace("ARG", "upper")
            + ",'c:/my work/demo':"
            + own.replace("ARG", "lower")
            + ",'C:/MY WORK/demo':{},'C:\\\\my work\\\\demo':{}}}");
    String original = pc.read(".claude.json");
    assertThat(pc.run(SWAP + "claude").ok().out())
        .containsOnlyOnce("mcpswap revert")
        .doesNotContain("added");
    assertThat(pc.run("status --json --cli claude").rows("entries", "swap", "effective", "args"))
        .filteredOn(row -> !row.startsWith("none"))
        .satisfiesExactly(
            row -> assertThat(row).startsWith("active true").contains("upper"),
            row -> assertThat(row).startsWith("active true").contains("lower"));
    pc.run("revert --in", "c:\\MY WORK\\demo").ok();
    assertThat(pc.read(".claude.json")).isEqualTo(original);
  }

  @Test
  void aNewProjectKeyHasForwardSlashesAndTrustHasNoLetterCase() {
    pc.write(".gemini/trustedFolders.json", "{'c:\\\\MY WORK':'TRUST_FOLDER'}");
    pc.run(SWAP + "claude,gemini").ok();
    assertThat(Json.parse(pc.read(".claude.json")).get("projects").members())
        .containsOnlyKeys("C:/my work/demo");
    assertThat(pc.run("status --json --cli gemini").rows("entries", "effective"))
        .containsExactly("true");
  }

  @Test
  void aFilesOwnAclAndFlagsStayAndTheStateIsPrivate() throws IOException {
    entry("npx|demo-mcp");
    AclFileAttributeView config =
        Files.getFileAttributeView(pc.path(GEMINI), AclFileAttributeView.class);
    List<AclEntry> acl =
        List.of(
            AclEntry.newBuilder()
                .setType(AclEntryType.ALLOW)
                .setPrincipal(config.getOwner())
                .setPermissions(AclEntryPermission.READ_DATA)
                .build());
    config.setAcl(acl);
    pc.run(SWAP + "gemini").ok();
    assertThat(Files.getFileAttributeView(pc.path(GEMINI), AclFileAttributeView.class).getAcl())
        .isEqualTo(acl);
    assertThat(
            Files.getFileAttributeView(pc.host().stateFolder(), AclFileAttributeView.class)
                .getAcl())
        .map(each -> each.principal().getName())
        .containsExactly(System.getProperty("user.name"));
    Files.setAttribute(pc.path(GEMINI), "dos:readonly", true);
    assertThat(pc.run("revert").expect(1).err()).contains("is read-only");
  }
}
