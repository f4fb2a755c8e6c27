package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.OPENCODE;
import static dev.mcpswap.testing.Sandbox.json;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.config.store.disk.Disk;
import dev.mcpswap.testing.Disks;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code use-local} writes, and where. */
class SwapTest extends Sandboxed {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "claude|.claude.json|mcpServers|{'type':'stdio','command':'/bin/cat','args':['a'],'env':{'K':'v'}}",
        "codex|.codex/config.toml|mcp_servers|",
        "cursor|.cursor/mcp.json|mcpServers|",
        "gemini|.gemini/settings.json|mcpServers|",
        "grok|.grok/config.toml|mcp_servers|",
        "antigravity|.gemini/config/mcp_config.json|mcpServers|",
        "opencode|.config/opencode/opencode.jsonc|mcp|{'type':'local','command':['/bin/cat','a'],'environment':{'K':'v'}}",
        "pi|.pi/agent/mcp.json|mcpServers|",
        "copilot|.copilot/mcp-config.json|mcpServers|{'type':'local','command':'/bin/cat','args':['a'],'env':{'K':'v'}}",
        "qwen|.qwen/settings.json|mcpServers|"
      })
  void eachCliGetsItsOwnDialectInItsOwnFile(String cli, String file, String container, String entry)
      throws IOException {
    Map<String, String> before = box.tree();

    Run run = box.swap("--scope user --env K=v --json --cli " + cli + " -- a").ok();

    assertThat(run.rows("results", "scope", "server", "config", "outcome"))
        .containsExactly("user demo " + box.home.resolve(file) + " added");
    assertThat(box.at(file, container, "demo"))
        .isEqualTo(
            value(entry == null ? "{'command':'/bin/cat','args':['a'],'env':{'K':'v'}}" : entry));
    assertThat(Files.getPosixFilePermissions(box.home.resolve(file)))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    box.run("revert").ok();
    assertThat(box.tree()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({
    "claude,CLAUDE_CONFIG_DIR,{home}/x,x/.claude.json",
    "claude,CLAUDE_CONFIG_DIR,'',.claude.json",
    "codex,CODEX_HOME,../home/x,x/config.toml",
    "gemini,GEMINI_CLI_HOME,{home}/x,x/.gemini/settings.json",
    "opencode,XDG_CONFIG_HOME,{home}/x,x/opencode/opencode.jsonc",
    "copilot,XDG_CONFIG_HOME,{home}/x,.copilot/mcp-config.json",
    "copilot,COPILOT_HOME,{home}/x,x/mcp-config.json",
    "qwen,QWEN_HOME,~/x,x/settings.json",
    "grok,GROK_HOME,{home}/x,x/config.toml",
    "pi,PI_CODING_AGENT_DIR,~/x,x/mcp.json"
  })
  void aVariableMovesTheConfig(String cli, String variable, String value, String file) {
    box.env.put(variable, value.replace("{home}", box.home.toString()));
    box.swap("--cli " + cli).ok();
    assertThat(box.read(file)).contains("/bin/cat");
  }

  @Test
  void withoutCliTheTargetsAreThoseInstalledAndConfigured() {
    assertThat(box.swap("").expect(1).err()).contains("no agent CLI was found");
    Stream.of("claude", "codex", "gemini").forEach(cli -> box.program(cli, ""));
    box.write(".claude/.config.json", "{}");
    box.write(".codex/auth.json", "{}");
    box.write(".cursor/mcp.json", "{}");

    assertThat(box.swap("--json").ok().rows("results", "config"))
        .containsExactly(box.home + "/.claude/.config.json", box.home + "/" + CODEX);
    assertThat(box.run("detect").ok().out())
        .containsPattern("codex +yes +~/.codex/config.toml")
        .containsPattern("cursor +if it has the server")
        .containsPattern("gemini +no: no config yet");
    assertThat(box.run("detect --json").rows("clis", "cli", "installed", "binary"))
        .hasSize(40)
        .contains("gemini true " + box.root + "/bin/gemini", "cursor false null");
  }

  @Test
  void onlyTheLaunchChanges() {
    String text =
        "{'mcpServers':{ /* 'parked':{'command':'p'}, */"
            + " 'demo':{'command':'a','timeout':5,'env':{'T':'$TOK'}}}}";
    box.write(GEMINI, text);

    Run run = box.swap("--cli gemini").ok();

    assertThat(box.read(GEMINI)).isEqualTo(json(text.replace("'a'", "'/bin/cat'")));
    assertThat(run.out()).contains("replaced", "must restart");
    assertThat(box.backups())
        .singleElement()
        .satisfies(copy -> assertThat(copy).hasContent(json(text)));
  }

  @Test
  void aByteOrderMarkStaysInFront() {
    box.write(OPENCODE, "\uFEFF{'model':'m','mcp':{}}");
    box.write(CODEX, "\uFEFFmodel = 'm'\n");
    box.swap("--cli opencode,codex").ok();
    assertThat(box.read(OPENCODE))
        .isEqualTo(
            json("\uFEFF{'model':'m','mcp':{'demo':{'type':'local','command':['/bin/cat']}}}"));
    assertThat(box.read(CODEX))
        .isEqualTo("\uFEFFmodel = 'm'\n\n[mcp_servers.demo]\ncommand = \"/bin/cat\"\nargs = []\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{/* x */'mcpServers':{}}",
        "{'mcpServers':{'de",
        "[]",
        "{'mcpServers':[]}",
        "{'mcpServers':{'demo':1}}",
        "{'mcpServers':{'demo':{'env':3}}}"
      })
  void aBrokenConfigIsLeftAloneAndStopsNoOther(String text) {
    box.write(CLAUDE, text);

    Run run = box.swap("--cli claude,codex --scope user --env K=v --json").expect(1);

    assertThat(run.rows("results", "cli", "outcome"))
        .containsExactly("claude failed", "codex added");
    assertThat(run.err()).containsPattern("\\.claude\\.json: line 1, column \\d+");
    assertThat(box.read(CLAUDE)).isEqualTo(json(text));
  }

  @Test
  void httpKeysGoAndComeBackAsTheyWereSpelled() {
    String text =
        """
        [mcp_servers.demo]
        url = 'http://127.0.0.1:9/mcp'
        bearer_token_env_var = 'T'
        tool_timeout_sec = 5

        [mcp_servers.demo.http_headers]
        X = 'y'
        """;
    box.write(CODEX, text);
    box.write(CLAUDE, "{'mcpServers':{'demo':{'type':'http','url':'u','headers':{'a':'b'}}}}");
    box.write(GEMINI, "{'mcpServers':{'demo':{'type':'http','httpUrl':'u','trust':true}}}");

    box.swap("--cli codex,claude,gemini --scope user --yes").ok();

    assertThat(box.read(CODEX))
        .isEqualTo("[mcp_servers.demo]\ntool_timeout_sec = 5\ncommand = \"/bin/cat\"\n");
    assertThat(box.at(CLAUDE, "mcpServers", "demo"))
        .isEqualTo(value("{'type':'stdio','command':'/bin/cat'}"));
    assertThat(box.at(GEMINI, "mcpServers", "demo"))
        .isEqualTo(value("{'trust':true,'command':'/bin/cat'}"));
    box.write(CODEX, "model = 'm'\n" + box.read(CODEX));
    box.run("revert").ok();
    assertThat(box.read(CODEX)).isEqualTo("model = 'm'\n" + text);
  }

  @ParameterizedTest
  @ValueSource(strings = {"@acme/demo", "demo.v2", "a\"b", "a\\b", "a\nb"})
  void anyNameAndPathParseBackTheSame(String name) {
    String odd = box.root + "/a\\Ub \"c\" it's é";

    Run run = box.swap("--cli codex,pi --server", name, "--", odd).ok();

    assertThat(box.at(CODEX, "mcp_servers", name, "args").stringItems()).containsExactly(odd);
    assertThat(box.at(".pi/agent/mcp.json", "mcpServers", name, "args").stringItems())
        .containsExactly(odd);
    assertThat(run.err()).contains("pi will not load a server named");
    assertThat(run.all()).doesNotContain("a\nb");
  }

  @Test
  void opencodeIsEditedInItsHighestFileAndInTheMapThatHasTheEntry() {
    box.swap("--cli opencode").ok();
    assertThat(box.at(OPENCODE, "$schema").string()).contains("https://opencode.ai/config.json");
    box.run("revert").ok();

    String lower = ".config/opencode/opencode.json";
    box.write(lower, "{'mcp':{'servers':{'demo':{'type':'remote','url':'u','enabled':false}}}}");
    box.swap("--cli opencode").ok();
    assertThat(box.at(lower, "mcp"))
        .isEqualTo(
            value("{'servers':{'demo':{'type':'local','command':['/bin/cat'],'enabled':false}}}"));
    box.run("revert").ok();

    box.write(OPENCODE, "{}");
    assertThat(box.swap("--cli opencode").ok().err())
        .contains(
            "will not take effect: disabled by mcp.servers.demo.enabled in "
                + box.home.resolve(lower));
    assertThat(box.read(OPENCODE)).contains("/bin/cat");
    assertThat(box.read(lower)).doesNotContain("/bin/cat");
  }

  @Test
  void claudesProjectEntryCopiesTheUsersAndIsKeyedByTheMainWorkingTree() {
    box.write(CLAUDE, "{'mcpServers':{'demo':{'command':'a','env':{'T':'t'}}}}");
    box.inRepo("packages/server/package.json", "{'name':'demo'}");
    box.publish("refs/heads/main");
    box.git(box.repo, "worktree add -q ../linked");
    box.git(box.origin(), "worktree add -q ../of-bare main");

    Map<String, Path> keys =
        Map.of("demo-mcp", box.repo, "linked", box.repo, "of-bare", box.origin());
    keys.forEach(
        (tree, key) -> {
          box.cwd = box.root.resolve(tree + "/packages/server");
          assertThat(box.swap("--cli claude").ok().out())
              .contains(
                  tree.equals("demo-mcp")
                      ? "only when claude runs in " + key + ";"
                      : "whole repository " + key + ",");
          assertThat(box.at(CLAUDE, "projects", key.toString(), "mcpServers", "demo"))
              .isEqualTo(value("{'command':'/bin/cat','env':{'T':'t'}}"));
          box.run("revert").ok();
        });
  }

  @Test
  void whatACliWouldExpandIsEscapedOrRefused() {
    Run run =
        box.swap(
                "--json --cli claude,codex,gemini,grok,opencode,pi,copilot,qwen --scope user --env"
                    + " P=!pa$sword -- /a$b {env:X}")
            .expect(1);

    assertThat(run.rows("results", "cli", "outcome"))
        .containsExactly(
            "claude added",
            "codex added",
            "gemini failed",
            "grok added",
            "opencode added",
            "pi added",
            "copilot failed",
            "qwen failed");
    assertThat(run.err()).contains("gemini would expand the `$` in `/a$b`").doesNotContain("sword");
    assertThat(box.read(".grok/config.toml")).contains("/a$$$$b");
    assertThat(box.read(".pi/agent/mcp.json")).contains("\"$!pa$$sword\"", "\"/a$b\"");
    assertThat(box.read(OPENCODE)).contains("\\u007benv:X}");
    box.swap("--cli claude -- ${HOME}").expect(1);
  }

  @Test
  void theSameSwapAgainWritesNothingButAnyOtherLaunchDoes() {
    box.env.put("K", "from the shell");
    box.swap("--cli codex --env K -- a").ok();
    box.disk =
        Disks.hooked(
            (operation, arguments) -> {
              throw new IOException(operation);
            });
    assertThat(box.swap("--cli codex --env K -- a").ok().out())
        .contains("unchanged", "nothing was written")
        .doesNotContain("restart");

    box.disk = Disk.REAL;
    assertThat(box.swap("--cli codex --env L=2 -- a").ok().out()).contains("replaced");
    assertThat(box.at(CODEX, "mcp_servers", "demo", "env"))
        .isEqualTo(value("{'K':'from the shell','L':'2'}"));
  }

  @Test
  void aDryRunShowsADiffAndRunsAndWritesNothing() {
    box.write(CODEX, "[mcp_servers.demo]\ncommand = 'a'\nenv = { T = 'old' }\n");
    box.inRepo(".mcpswap.toml", "build = 'touch built'\ncommand = '/bin/cat'\nenv = { T = 'new' }");
    Map<String, String> before = box.tree();
    box.capabilities = new Terminal.Capabilities(false, true, false, true, 80);

    Run run = box.run("use-local --cli codex --dry-run").ok();

    assertThat(run.out())
        .contains(
            "--- " + box.home.resolve(CODEX),
            "@@ -1,",
            "\033[31m-command = \"a\"",
            "\033[32m+command = \"/bin/cat\"",
            "+T = \"*** (changed)\"",
            "would be replaced");
    assertThat(box.tree()).isEqualTo(before);
    assertThat(box.home.resolve(".local")).doesNotExist();
    assertThat(box.repo.resolve("built")).doesNotExist();
  }

  @Test
  void aReadOnlyConfigIsRefusedWithTheEntryToPaste() throws IOException {
    Path file = box.write(CODEX, "[mcp_servers.demo]\ncommand = 'a'\n");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--r--r--"));
    Map<String, String> before = box.tree();

    assertThat(box.swap("--cli codex").expect(1).err())
        .contains("is read-only", "  command = \"/bin/cat\"");
    box.swap("--cli codex --dry-run").expect(1);

    assertThat(box.tree()).isEqualTo(before);
    assertThat(box.run("revert").ok().out()).contains("Nothing to revert");
  }

  @Test
  void whatIsNoFileIsRefused() throws IOException {
    Files.createDirectories(box.home.resolve(CODEX));
    Files.createDirectories(box.home.resolve(".gemini"));
    box.exec("mkfifo", box.home.resolve(GEMINI).toString()).ok();
    Files.createSymbolicLink(box.home.resolve(CLAUDE), Path.of(CLAUDE));

    assertThat(box.swap("--cli codex,gemini,claude").expect(1).err())
        .contains("is a folder", "is a pipe", "form a loop");
  }
}
