package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import dev.mcpswap.testing.Equipped;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The real gh, with the real ssh to read aliases. gh speaks plain HTTP to the host {@code
 * github.localhost}, and its proxy is a mock of the API on loopback.
 */
class GhTest extends Equipped {
  private final List<String> asked = new CopyOnWriteArrayList<>();
  private HttpServer api;

  @BeforeEach
  void serve() throws IOException {
    api = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    api.createContext("/", this::answer);
    api.start();
    String proxy = "http://127.0.0.1:" + api.getAddress().getPort();
    List.of("HTTP_PROXY", "HTTPS_PROXY").forEach(name -> box.env.put(name, proxy));
    box.env.put("GH_HOST", "github.localhost");
    box.env.put("GH_TOKEN", "FAKE");
    box.env.put("DO_NOT_TRACK", "1");
    box.program("gh", "exec " + tools("gh/bin/gh") + " \"$@\"");
    // ssh finds its config without HOME. It connects to nothing: git's commands run here.
    Path config = box.write(".ssh/config", "Host github-work\n  HostName github.localhost\n");
    box.program(
        "ssh",
        "[ \"$1\" != -G ] || exec /usr/bin/ssh -F %s \"$@\"\nfor last; do :; done; cd %s; exec sh -c \"$last\""
            .formatted(config, box.root));
    box.inRepo(
        ".mcpswap.toml", "build = 'touch ~/built'\ncommand = '" + box.server("toy", "") + "'");
    box.publish("refs/pull/7/head");
    box.git(box.root, "clone -q --mirror origin.git acme/x.git");
  }

  @AfterEach
  void stop() {
    api.stop(0);
  }

  private void answer(HttpExchange http) throws IOException {
    Value variables = Json.parse(http.getRequestBody().readAllBytes()).get("variables");
    asked.add(
        variables.get("owner").string().orElse("")
            + "/"
            + variables.get("repo").string().orElse(""));
    String body =
        "{'data':{'repository':{'pullRequest':{'number':7,'title':'Fix','state':'OPEN','author':{'id':'1','login':'someone'},'isCrossRepository':true}}}}";
    http.getResponseHeaders().set("Content-Type", "application/json");
    http.sendResponseHeaders(
        "token FAKE".equals(http.getRequestHeaders().getFirst("Authorization")) ? 200 : 401, 0);
    http.getResponseBody().write(json(body).getBytes(UTF_8));
    http.close();
  }

  @Test
  void aForkIsRecognisedBehindAnSshAlias() {
    box.git(box.repo, "remote set-url origin git@github-work:acme/x.git");
    for (String pr : List.of("7", "https://github.localhost/acme/x/pull/7")) {
      assertThat(box.run("tools --pr " + pr).expect(1).err())
          .contains("\"Fix\" by someone, open, from a fork", "--yes");
    }
    assertThat(asked).containsOnly("acme/x");
    assertThat(box.home.resolve("built")).doesNotExist();
  }

  @Test
  void theSameRepositoryIsMeantAsByGh() {
    box.git(box.repo, "remote set-url origin git@github-work:me/x.git");
    box.git(box.repo, "config remote.origin.gh-resolved acme/x");
    box.exec("gh", "pr", "view", "7", "--json", "title").ok();
    assertThat(box.run("tools --pr 7 --yes").ok().err()).contains("github-work:acme/x.git");
    assertThat(asked).containsExactly("acme/x", "acme/x");
  }

  @Test
  void aGhThatIsSignedOutLeadsToTheQuestion() {
    box.git(box.repo, "remote set-url origin git@github-work:acme/x.git");
    box.env.remove("GH_TOKEN");
    assertThat(box.run("tools --pr 7").expect(1).err()).contains("may come from a fork");
    assertThat(box.home.resolve("built")).doesNotExist();
  }
}
