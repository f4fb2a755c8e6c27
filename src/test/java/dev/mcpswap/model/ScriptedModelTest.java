package dev.mcpswap.model;

import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ScriptedModelTest {
  private static final String TURN =
      json("{'system':'" + ScriptedModel.PROMPT + "','tools':[{'name':'a'},{'name':'b'}]}");

  private static CompletableFuture<HttpResponse<String>> post(
      ScriptedModel model, String key, String body) {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(model.url() + "/v1/messages"))
            .header("Authorization", "Bearer " + key)
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    return HttpClient.newHttpClient().sendAsync(request, HttpResponse.BodyHandlers.ofString());
  }

  @Test
  void onlyARequestWithThisRunsKeyIsATurn() {
    try (ScriptedModel model = new ScriptedModel();
        ScriptedModel other = new ScriptedModel()) {
      assertThat(model.url()).startsWith("http://127.0.0.1:");
      assertThat(post(model, other.key(), TURN).join().statusCode()).isEqualTo(401);
      assertThat(model.await(0)).isEmpty();

      CompletableFuture<HttpResponse<String>> reply = post(model, model.key(), TURN);
      Turn turn = model.await(60_000).orElseThrow();
      String id = turn.call(turn.tools().get(1), Value.table());
      assertThat(reply.join().body()).contains(json("'id':'" + id + "','name':'b'"));
    }
  }

  @Test
  void aRequestForATitleIsAnsweredInWords() {
    try (ScriptedModel model = new ScriptedModel()) {
      assertThat(
              post(model, model.key(), json("{'system':'" + ScriptedModel.PROMPT + "'}"))
                  .join()
                  .body())
          .contains("end_turn")
          .doesNotContain("tool_use");
      assertThat(model.await(0)).isEmpty();
    }
  }
}
