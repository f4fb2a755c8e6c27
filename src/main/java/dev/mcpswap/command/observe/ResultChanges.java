package dev.mcpswap.command.observe;

import dev.mcpswap.command.observe.Change.Kind;
import dev.mcpswap.core.Value;
import dev.mcpswap.model.ModelResult;
import dev.mcpswap.server.probe.ToolResult;
import dev.mcpswap.splice.json.Json;
import java.util.ArrayList;
import java.util.List;

/** Which parts of a tool's result have not reached the model. */
final class ResultChanges {
  private final ReceivedText text;

  /**
   * The data of the media that the model got, and that no block of the server's has claimed yet.
   */
  private final List<Value> media = new ArrayList<>();

  private final List<Change> changes = new ArrayList<>();

  private ResultChanges(ModelResult received) {
    text = new ReceivedText(received);
    received.content().stream()
        .map(block -> block.get("data"))
        .filter(Value::isPresent)
        .forEach(media::add);
  }

  /** {@code reply} is the server's whole message. */
  static List<Change> between(Value reply, ModelResult received) {
    ResultChanges found = new ResultChanges(received);
    reply
        .get("error")
        .get("message")
        .string()
        .ifPresent(message -> found.text("the error's message", message));
    found.compare(new ToolResult(reply.get("result")));
    return found.changes;
  }

  private void compare(ToolResult sent) {
    List<Value> blocks = sent.content();
    // Where the text and the structured content say the same, a model needs only one of them.
    double structured = sent.structured().isPresent() ? text.shareOf(sent.structured()) : 0;
    boolean same = sent.textSaysTheSame();
    List<Value> unclaimed = new ArrayList<>();
    for (int i = 0; i < blocks.size(); i++) {
      Value block = blocks.get(i);
      Value body = block.get("resource").or(block);
      String name =
          "the "
              + block.get("type").string().orElse("block").replace('_', ' ')
              + (blocks.size() > 1 ? " in content[" + i + "]" : "");
      Value data = body.get("data").or(body.get("blob"));
      if (data.isPresent()) {
        if (!media.remove(data)) {
          unclaimed.add(Value.table().with("name", name).with("data", data));
        }
      } else if (!(same && structured > 0 && block.get("text").isPresent())) {
        text(name, body.get("text").or(body.get("uri")).string().orElse(""));
      }
    }
    unclaimed.forEach(this::binary);
    if (sent.structured().isPresent() && !(same && structured == 0)) {
      note("the structured content", structured, Json.compact(sent.structured()).length());
    }
  }

  private void text(String name, String sent) {
    note(name, text.shareOf(sent), sent.length());
  }

  private void binary(Value block) {
    String name = block.get("name").string().orElseThrow();
    if (!media.isEmpty()) {
      media.remove(0);
      changes.add(Change.of(Kind.CHANGED, "", name + " was resized or converted"));
    } else if (text.shareOf(block.get("data").string().orElse("")) > 0) {
      changes.add(Change.of(Kind.CHANGED, "", name + " arrived as base64 in a text"));
    } else {
      changes.add(Change.of(Kind.REMOVED, "", name + " was lost"));
    }
  }

  private void note(String name, double share, int length) {
    if (share == 0) {
      changes.add(Change.of(Kind.REMOVED, "", name + " was dropped"));
    } else if (share < 1) {
      String percent = share < 0.01 ? "less than 1" : String.valueOf((int) (share * 100));
      changes.add(
          Change.of(
              Kind.CUT,
              "",
              name
                  + " was cut: "
                  + percent
                  + "% of its "
                  + Change.count(length)
                  + " characters arrived"));
    }
  }
}
