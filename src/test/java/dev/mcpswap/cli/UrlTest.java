package dev.mcpswap.cli;

import static dev.mcpswap.testing.Sandbox.CLAUDE;
import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.OPENCODE;
import static dev.mcpswap.testing.Sandbox.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.testing.HttpToy;
import dev.mcpswap.testing.Sandboxed;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
          .contains("toy 1, 0 tools");
      assertThat(toy.requests).isNotEmpty().noneMatch(request -> request.contains("FAKE"));
    }
    box.run("use-local --url localhost:3000").expect(2);
    box.run(USE + "codex --pr 1").expect(2);
  }
}
