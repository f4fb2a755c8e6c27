package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A swap gives an agent no more access, and a file no more secrets, unless the user agrees. */
class QuestionsTest extends Sandboxed {
  private static final String USE = "use-local --no-preflight --cli gemini";

  @BeforeEach
  void makeCheckout() {
    box.inRepo("package.json", "{'name':'demo-mcp'}");
    box.inRepo(
        ".mcpswap.toml",
        "command = '" + box.server("toy", "other() { reply '\"result\":{}'; }") + "'\n");
  }

  private void register(String entry) {
    String json =
        entry.startsWith("{")
            ? entry
            : "{'command':'%s','args':['%s']}"
                .formatted(
                    entry.replaceFirst(" .*", ""),
                    entry.replaceFirst(".*? ", "").replace(" ", "','"));
    box.write(GEMINI, "{'mcpServers':{'demo':" + json + "}}");
  }

  private void answering(String typed) {
    box.capabilities = new Terminal.Capabilities(true, false, false, false, 80);
    box.typed = typed;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          docker run -i -v /srv:/data:ro acme/demo-mcp /data                      | -v /srv:/data:ro
          docker run -i --mount type=bind,src=/srv,dst=/d,readonly acme/demo-mcp  | dst=/d,readonly
          docker run -i --network none --read-only acme/demo-mcp                  | --network none, --read-only
          op run -- podman run -i -v /srv:/data:z,ro acme/demo-mcp                | /data:z,ro
          docker compose run --rm demo-mcp                                        | the container demo-mcp
          docker run -i --env-file ro.env acme/demo-mcp                           | --env-file ro.env
          {'httpUrl':'https://a.invalid/mcp?project_key=A&auth_scope=read'}       | ?project_key, ?auth_scope
          docker exec -i demo-mcp demo-mcp                                        | the container demo-mcp
          npx mcp-remote https://a.invalid/mcp?read_only=true&token=FAKE          | (?read_only=true)
          {'httpUrl':'https://a.invalid/mcp?api_key=FAKE&read_only=true'}         | (?read_only=true)
          {'httpUrl':'https://a.invalid/mcp/x/repos/readonly'}                    | /mcp/x/repos/readonly
          {'httpUrl':'https://a.invalid/mcp','headers':{'X-MCP-Readonly':'true'}} | X-MCP-Readonly
          """)
  void aRestrictionIsOnlyDroppedWithConsent(String entry, String named) {
    register(entry);
    Map<String, String> before = box.tree();
    for (String command : List.of(USE, "call read", "use-local --no-preflight --cli codex")) {
      assertThat(box.run(command + " --server demo").expect(1).err())
          .contains(named, "--yes")
          .doesNotContain("FAKE");
    }
    assertThat(box.run(USE + " --server demo --dry-run").ok().err()).contains(named, "asks first");
    assertThat(box.tree()).isEqualTo(before);
    assertThat(box.starts(box.root + "/bin/toy")).isEmpty();

    box.run(USE + " --server demo --yes").ok();
    assertThat(box.read(GEMINI)).contains("toy");
    box.run(USE + " --server demo -- again").ok();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "docker run -i --rm -e TOKEN -v /srv:/data --network host acme/demo-mcp /data",
        "{'httpUrl':'https://a.invalid/v1/mcp/?token=FAKE','headers':{'Authorization':'Bearer"
            + " FAKE'}}"
      })
  void whatRestrictsNothingNeedsNoConsent(String entry) {
    register(entry);
    box.run(USE).ok();
    assertThat(box.read(GEMINI)).contains("toy");
  }

  @Test
  void aTerminalIsAskedOnceForAllAgents() {
    register("docker run -i -v /srv:/data:ro acme/demo-mcp /data");
    answering("n\ny\n");
    assertThat(box.run(USE + ",codex").expect(1).err()).containsOnlyOnce("Go on?");
    assertThat(box.read(GEMINI)).contains("docker");
    answering("y\n");
    box.run(USE + ",codex").ok();
    assertThat(box.read(GEMINI) + box.read(CODEX)).doesNotContain("docker");
  }

  @Test
  void argumentsThatTheProjectsSettingsReplaceAndAVariableThatIsNotBorrowedCount() {
    register(
        "{'command':'npx','args':['demo-mcp','/only/this'],'env':{'READ_ONLY':'1','LOG':'debug'}}");
    String codex = "use-local --no-preflight --cli codex";
    assertThat(box.run(codex).expect(1).err()).contains("(READ_ONLY)");
    box.run(codex + " --env READ_ONLY=1").ok();

    box.run(USE).ok();
    box.edit(box.repo + "/.mcpswap.toml", "command", "args = ['stdio']\ncommand");
    assertThat(box.run(USE).expect(1).err()).contains("(/only/this)");
  }

  @Test
  void aNewUrlThatKeepsTheRestrictionNeedsNoConsent() {
    register("{'httpUrl':'https://a.invalid/mcp?read_only=true'}");
    assertThat(box.run(USE + " --url http://localhost:1/mcp").expect(1).err())
        .contains("read_only");
    box.run(USE + " --url http://localhost:1/mcp?read_only=true").ok();
    assertThat(box.run(USE).expect(1).err()).contains("read_only");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -u root -p swordfish --read-only   | --read-only
          -uroot -pswordfish stdio           | -uroot stdio
          serve -p swordfish -P 3306         | serve -P 3306
          connect root swordfish /srv        | connect /srv
          -x swordfish --toolsets repos,prs  | --toolsets repos,prs
          -u root -p 12345 --pin 4821 stdio  | stdio
          --login scott/swordfish stdio      | stdio
          --login root:swordfish --db=notes  | --db=notes
          """)
  void anAgentWithoutAnEntryGetsOnlyArgumentsThatAreKnownToBeNoSecret(
      String theirs, String copied) {
    register("npx demo-mcp " + theirs);
    assertThat(box.run("use-local --no-preflight --cli codex").ok().all())
        .doesNotContain("swordfish");
    assertThat(box.at(CODEX, "mcp_servers", "demo", "args").stringItems())
        .containsExactly(copied.split(" "));
    if (theirs.contains("-p")) {
      assertThat(box.run("status").all() + box.run(USE + " --dry-run").all())
          .doesNotContain("swordfish");
    }
  }

  @Test
  void aRestrictionThatIsReplacedOrLeftBehindCounts() {
    register("{'httpUrl':'https://a.invalid/mcp?access_mode=restricted'}");
    assertThat(box.run(USE + " --url http://localhost:1/mcp?access_mode=full").expect(1).err())
        .contains("access_mode=restricted");
    register("npx demo-mcp --read-only");
    assertThat(box.run(USE + " --url http://localhost:1/mcp").expect(1).err())
        .contains("(--read-only)");
    register("deno run --allow-read /opt/server.ts");
    assertThat(box.run(USE + " --server demo").expect(1).err()).contains("deno's permissions");
    register("{'command':'npx','args':['demo-mcp'],'env':{'READ_ONLY':'true'}}");
    box.edit(box.repo + "/.mcpswap.toml", "command", "env.READ_ONLY = 'false'\ncommand");
    assertThat(box.run(USE).expect(1).err()).contains("(READ_ONLY)");
    box.run(USE + " --env READ_ONLY=false").ok();
  }

  @ParameterizedTest
  @ValueSource(strings = {"API_KEY", "SSHPASS", "BW_SESSION"})
  void aSecretInAProjectsFileIsOnlyCopiedWithConsent(String name) {
    box.inRepo(
        ".mcp.json",
        "{'mcpServers':{'demo':{'command':'npx','args':['demo-mcp'],'env':{'%s':'FAKE-1','DB_NAME':'notes-2'}}}}"
            .formatted(name));
    String use = "use-local --no-preflight --cli claude";
    assertThat(box.run(use).expect(1).err()).contains("copy " + name + " from", "--yes");
    box.edit(box.repo + "/.mcp.json", "FAKE-1", "${KEY}");
    box.run(use).ok();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          claude   | .mcp.json             | {'mcpServers':{'demo':{'command':'a'}}}            | ${SESSION}
          gemini   | .gemini/settings.json | {'mcpServers':{'demo':{'command':'a'}}}            | ${SESSION}
          vscode   | .vscode/mcp.json      | {'servers':{'demo':{'command':'a'}}}               | ${env:SESSION}
          opencode | opencode.json         | {'mcp':{'demo':{'type':'local','command':['a']}}}  | {env:SESSION}
          codex    | .codex/config.toml    | mcp_servers.demo.command = 'a'                     |
          """)
  void aFileThatGitTracksGetsAReferenceOrNothing(
      String cli, String file, String text, String reference) {
    String server = box.server("toy", "echo $SESSION >\"$0.saw\"");
    Path config = box.inRepo(file, text);
    box.publish("refs/heads/main");
    box.env.put("SESSION", "FAKE-value");
    String use = "use-local --project-files --cli " + cli;

    for (String variable : List.of("API_TOKEN=FAKE", "API_TOKEN=12345", "BW_SESSION=abcDEFghi")) {
      assertThat(box.run(use + " --env " + variable).expect(1).err()).contains("git would commit");
    }
    assertThat(box.run(use + " -- --token FAKE").expect(1).err()).contains("git would commit");
    Run run = box.run(use + " --env SESSION --env LOG=debug").expect(reference == null ? 1 : 0);

    assertThat(run.all() + FileContents.readOrEmpty(config)).doesNotContain("FAKE");
    if (reference != null) {
      assertThat(config).content().contains(reference, "debug");
      assertThat(Path.of(server + ".saw")).hasContent("FAKE-value");
    }
  }

  @Test
  void aUserConfigInADotfilesRepositoryCountsAsTracked() {
    Path real = box.write("dotfiles/gemini.json", "{}");
    box.link(GEMINI, real);
    box.git(real.getParent(), "init -q");
    box.git(real.getParent(), "add .");
    box.env.put("API_TOKEN", "FAKE");
    box.run(USE + " --env API_TOKEN").ok();
    assertThat(real).content().contains("${API_TOKEN}").doesNotContain("FAKE");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "command = './Other.app/Contents/MacOS/client'\nargs = ['mcp']\ncwd = '.'",
        "command = 'node'\nargs = ['index.js']\ncwd = './'",
        "command = 'npm'\nargs = ['start']\ncwd = '${workspaceFolder}'",
        "command = 'node'\nargs = ['${workspaceFolder}/tools/other.js']"
      })
  void aPathThatWouldLeadIntoAnyProjectDoesNotMakeAnEntryThisOnes(String launch) {
    box.inRepo("index.js", "");
    box.write(CODEX, "[mcp_servers.other]\n" + launch + "\n");
    Value other = box.at(CODEX, "mcp_servers", "other");
    assertThat(
            box.run("use-local --no-preflight --cli codex --json").ok().rows("results", "server"))
        .containsExactly("demo");
    assertThat(box.at(CODEX, "mcp_servers", "other")).isEqualTo(other);
  }
}
