package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.OPENCODE;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.testing.HttpToy;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandboxed;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * {@code use-local --url}. That each real agent connects to what is written is in RemoteAgentsTest.
 */
class UrlTest extends Sandboxed {
  private static final String USE =
      "use-local --no-preflight --yes --scope user --url http://localhost:3000/mcp --cli ";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "claude|.claude.json|{'type':'http','url':'U'}",
        "cursor|.cursor/mcp.json|{'url':'U'}",
        "gemini|.gemini/settings.json|{'type':'http','url':'U'}",
        "agy|.gemini/config/mcp_config.json|{'serverUrl':'U'}",
        "qwen|.qwen/settings.json|{'httpUrl':'U'}"
      })
  void eachCliGetsItsShapeWithoutTheOldCredentials(String cli, String file, String entry) {
    box.write(
        file,
        "{'mcpServers':{'demo':{'type':'sse','url':'https://h/sse?k=FAKE','headers':{'A':'FAKE'},'oauth':{}}}}");
    String before = box.read(file);
    assertThat(box.run(USE + cli).ok().err()).contains("headers, oauth are not sent");
    assertThat(box.at(file, "mcpServers", "demo"))
        .isEqualTo(value(entry.replace("'U'", "'http://localhost:3000/mcp'")));
    box.write(file, box.read(file) + "\n");
    box.run("revert").ok();
    assertThat(box.read(file)).isEqualTo(before + "\n");
  }

  @Test
  void whateverIsNamedLikeACredentialGoesToo() {
    box.write(
        CLAUDE,
        "{'mcpServers':{'demo':{'type':'http','url':'https://h','headersHelper':'/get','auth':{'S':'s'},'maxTokens':5,'note':'n'}}}");
    Value before = box.at(CLAUDE, "mcpServers", "demo");
    box.swap("--cli claude --scope user").ok();
    assertThat(box.run(USE + "claude").ok().err()).contains("headersHelper, auth are not sent");
    assertThat(box.at(CLAUDE, "mcpServers", "demo").members())
        .containsOnlyKeys("type", "url", "maxTokens", "note");
    box.write(CLAUDE, box.read(CLAUDE) + "\n");
    box.run("revert").ok();
    assertThat(box.at(CLAUDE, "mcpServers", "demo")).isEqualTo(before);
  }

  @Test
  void aSwapInBetweenLosesNothingSilently() {
    box.write(
        CODEX,
        "[mcp_servers.demo]\nurl = 'http://localhost:3000/old'\nhttp_headers = { A = 't' }\n");
    box.inRepo(".mcpswap.toml", "command = '/bin/cat'");
    box.run("use-local --no-preflight --cli codex --yes -- --mine").ok();
    assertThat(box.run(USE + "codex").ok().err()).contains("http_headers are not sent");
    box.run("use-local --no-preflight --cli codex").ok();
    assertThat(box.at(CODEX, "mcp_servers", "demo", "args")).isEqualTo(value("['--mine']"));
  }

  @Test
  void aUrlThatWouldStopCodexInAnotherProjectIsRefused() {
    String entry = "[mcp_servers.demo]\ncommand = 'a'\n";
    box.write(box.root + "/app/.codex/config.toml", entry);
    box.write(CODEX, "projects.'" + box.root + "/app'.trust_level = 'trusted'\n" + entry);
    assertThat(box.run(USE + "codex").expect(1).err())
        .contains("app/.codex/config.toml", "loads no config");
    assertThat(box.read(CODEX)).doesNotContain("url");
  }

  @Test
  void credentialsStayWithTheirOrigin() {
    box.write(
        CLAUDE,
        "{'mcpServers':{'demo':{'type':'http','url':'http://localhost:3000/old','headers':{'A':'t'}}}}");
    box.run(USE + "claude").ok();
    assertThat(box.read(CLAUDE)).contains("headers");
    box.run(USE.replace("3000", "30001") + "claude").ok();
    assertThat(box.read(CLAUDE)).doesNotContain("headers");
  }

  @Test
  void credentialsThatAnotherLayerWouldMergeInStopTheSwap() {
    box.write(
        ".config/opencode/config.json",
        "{'mcp':{'demo':{'type':'remote','url':'https://h','headers':{'A':'t'}}}}");
    box.write(OPENCODE, "{}");
    assertThat(box.run(USE + "opencode").expect(1).err()).contains("would merge `headers`");
    assertThat(box.read(OPENCODE)).isEqualTo("{}");
  }

  @Test
  void whatCodexRejectsBesideAUrlGoesAndComesBack() {
    box.write(
        CODEX, "[mcp_servers.demo]\ncommand = 'a'\nargs = ['-r']\ncwd = '/'\nenv = { T = 't' }\n");
    Value before = box.at(CODEX, "mcp_servers", "demo");
    box.swap("--cli codex --env K=v").ok();
    box.run(USE + "codex").ok();
    assertThat(box.at(CODEX, "mcp_servers", "demo").members()).containsOnlyKeys("url");
    box.swap("--cli codex").ok();
    assertThat(box.at(CODEX, "mcp_servers", "demo").with("args", Value.ABSENT))
        .isEqualTo(value("{'command':'/bin/cat','cwd':'/','env':{'T':'t'}}"));
    box.run(USE + "codex").ok();
    box.write(CODEX, "# edited\n" + box.read(CODEX));
    box.run("revert").ok();
    assertThat(box.at(CODEX, "mcp_servers", "demo")).isEqualTo(before);
  }

  @Test
  void theServerHasToAnswerFirst() {
    try (HttpToy toy = new HttpToy()) {
      box.write(
          CODEX, "[mcp_servers.demo]\nurl = 'https://h/mcp'\nhttp_headers = { X-Key = 'FAKE' }\n");
      assertThat(box.run("use-local --cli codex --url " + toy.url() + "/wrong").expect(1).err())
          .contains("nothing was written");
      assertThat(box.run("use-local --cli codex --url " + toy.url()).ok().err())
          .contains("toy 1, 1 tool");
      assertThat(toy.requests).isNotEmpty().noneMatch(request -> request.contains("FAKE"));
    }
    box.run("use-local --url localhost:3000").expect(2);
    box.run(USE + "codex --pr 1").expect(2);
  }

  @ParameterizedTest
  @CsvSource({
    "claude,mcpServers,headers",
    "gemini,mcpServers,headers",
    "codex,mcp_servers,http_headers",
    "grok,mcp_servers,headers",
    "opencode,mcp,headers"
  })
  void aHeaderIsWrittenInTheAgentsDialectAndNeverPrinted(String cli, String container, String key) {
    try (HttpToy toy = new HttpToy()) {
      toy.token = "Bearer open-sesame";
      Map<String, String> before = box.tree();
      String use = "use-local --scope user --verbose --cli " + cli + " --url " + toy.url();
      String[] headers = {
        "--header", "Authorization: Bearer open-sesame", "--header", "X-Team:blue-team"
      };
      List<Run> runs =
          List.of(
              box.run(use + " --dry-run", headers).ok(),
              box.run(use + " --json", headers).ok(),
              box.run("status --json --cli " + cli).ok(),
              box.run("doctor --connect --verbose --cli " + cli));
      assertThat(runs.get(3).out()).contains("the server answers");
      assertThat(runs)
          .noneMatch(run -> run.all().contains("sesame") || run.all().contains("blue-team"));
      assertThat(box.at(box.configOf(cli).toString(), container, "demo", key))
          .isEqualTo(value("{'Authorization':'Bearer open-sesame','X-Team':'blue-team'}"));
      box.run("revert").ok();
      assertThat(box.tree()).isEqualTo(before);
    }
  }

  @Test
  void aHeaderTakesThePlaceOfWhateverGaveTheSame() {
    String config =
"""
[mcp_servers.demo]
url = 'http://localhost:3000/old'
bearer_token_env_var = 'T'
http_headers = { x-key = 'old', Other = 'kept' }
""";
    box.write(CODEX, config);
    box.run(USE + "codex", "--header", "Authorization: Bearer new", "--header", "X-Key: new").ok();
    assertThat(box.at(CODEX, "mcp_servers", "demo").with("url", Value.ABSENT))
        .isEqualTo(
            value("{'http_headers':{'Other':'kept','Authorization':'Bearer new','X-Key':'new'}}"));
    box.run("revert").ok();
    assertThat(box.read(CODEX)).isEqualTo(config);
  }

  @ParameterizedTest
  @ValueSource(strings = {"sesame", "A B: sesame", "A: sesame\nB: c", "sesame:", "A: sésame"})
  void aBadHeaderIsRefusedAndNotQuoted(String header) {
    assertThat(box.run(USE + "codex --header", header).expect(2).all())
        .contains("--header takes")
        .doesNotContain("same");
  }

  @Test
  void aConfigThatGitTracksGetsNoToken() {
    box.write(GEMINI, "{}");
    box.git(box.home, "init -q");
    box.git(box.home, "add .");
    assertThat(box.run(USE + "gemini --header", "Authorization: Bearer sesame").expect(1).err())
        .contains("the header Authorization", "git would commit")
        .doesNotContain("sesame");
    assertThat(box.read(GEMINI)).isEqualTo("{}");
  }

  @Test
  void toolsCallAndDiffTakeAUrl() {
    try (HttpToy toy = new HttpToy()) {
      toy.token = "Bearer open-sesame";
      String[] header = {"--header", "Authorization: Bearer open-sesame"};
      assertThat(box.run("tools --url " + toy.url(), header).ok().out()).contains("ask()");
      assertThat(box.run("call ask --url " + toy.url(), header).ok().out()).isEqualTo("ask\n");
      box.write(GEMINI, "{'mcpServers':{'demo':{'command':'" + box.server("old", "") + "'}}}");
      assertThat(
              box.run("diff --json --url " + toy.url(), header)
                  .ok()
                  .rows("tools", "name", "change"))
          .containsExactlyInAnyOrder("read removed", "ask added");
      assertThat(
              box.run("tools --url " + toy.url(), "--header", "Authorization: Bearer wrong-sesame")
                  .expect(1)
                  .err())
          .contains("HTTP 401: no entry for", "does not sign in with OAuth", "--header")
          .doesNotContain("sesame");
    }
  }

  @Test
  void anEntrysHeadersAreLentOnlyToTheirOrigin() {
    try (HttpToy own = new HttpToy();
        HttpToy other = new HttpToy()) {
      box.write(
          GEMINI,
          "{'mcpServers':{'demo':{'httpUrl':'" + own.url() + "','headers':{'X-Key':'FAKE'}}}}");
      box.run("call ask --url " + own.url()).ok();
      box.run("call ask --url " + other.url()).ok();
      assertThat(own.requests).isNotEmpty().allMatch(request -> request.contains("FAKE"));
      assertThat(other.requests).isNotEmpty().noneMatch(request -> request.contains("FAKE"));
    }
  }

  @Test
  void localhostMayBeOfEitherIpVersion() {
    try (HttpToy toy = new HttpToy("::1", 0, any -> {})) {
      assertThat(box.run("call ask --url " + toy.url()).ok().out()).isEqualTo("ask\n");
      assertThat(toy.requests).allMatch(request -> request.contains("Host=[localhost:"));
    }
  }

  @Test
  void aCallThatMayHaveRunIsNotSentAgain() {
    try (HttpToy toy = new HttpToy()) {
      assertThat(box.run("call hang-up --url " + toy.url()).expect(1).err())
          .contains("may have run");
      assertThat(toy.count("hang-up")).isEqualTo(1);
    }
  }
}
