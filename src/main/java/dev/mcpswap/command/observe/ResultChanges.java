package dev.mcpswap.command.observe;

import dev.mcpswap.command.observe.Change.Kind;
import dev.mcpswap.core.Value;
import dev.mcpswap.model.ModelResult;
import dev.mcpswap.server.compare.Canonical;
import dev.mcpswap.server.probe.ToolResult;
import dev.mcpswap.splice.json.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which parts of a tool's result have not reached the model. */
final class ResultChanges {
  private static final String STRUCTURED = "the structured content";

  private final ToolResult sent;
  private final ReceivedText text;

  /**
   * The data of the media that the model got, and that no block of the server's has claimed yet.
   */
  private final List<Value> media = new ArrayList<>();

  private final List<Change> changes = new ArrayList<>();

  private ResultChanges(ToolResult sent, ModelResult received) {
    this.sent = sent;
    this.text =
        new ReceivedText(
            received.content().stream()
                .flatMap(block -> block.get("text").string().stream())
                .toList());
    received.content().stream()
        .map(block -> block.get("data"))
        .filter(Value::isPresent)
        .forEach(media::add);
  }

  /** {@code reply} is the server's whole message. */
  static List<Change> between(Value reply, ModelResult received) {
    ResultChanges found = new ResultChanges(new ToolResult(reply.get("result")), received);
    reply
        .get("error")
        .get("message")
        .string()
        .ifPresent(message -> found.note("the error's message", found.text, message));
    found.compareTexts();
    found.compareMedia();
    return found.changes;
  }

  /** Agents parse the structured content and write it anew, so its spelling says nothing. */
  private void compareTexts() {
    Value structured = sent.structured();
    Map.Entry<String, Value> copy =
        text.objects().entrySet().stream()
            .filter(
                object ->
                    structured instanceof Value.Table
                        && object
                            .getValue()
                            .members()
                            .keySet()
                            .equals(structured.members().keySet()))
            .max(Comparator.comparing(object -> Canonical.same(object.getValue(), structured)))
            .orElse(null);
    boolean whole = copy != null && Canonical.same(copy.getValue(), structured);
    // Where the two say the same, a model needs only one of them.
    boolean same = sent.textSaysTheSame();
    boolean inPart =
        structured.isPresent() && (copy != null || text.shareOf(Json.compact(structured)) > 0);
    ReceivedText rest = copy != null && whole ? text.without(copy.getKey()) : text;
    for (int i = 0; i < sent.content().size(); i++) {
      Value own = sent.content().get(i).get("text");
      Value words = bodyOf(i).get("text").or(bodyOf(i).get("uri"));
      if (!dataOf(i).isPresent()
          && !(own.isPresent() && same && inPart)
          && !(whole && holds(structured, words))) {
        note(nameOf(i), rest, words.string().orElse(""));
      }
    }
    if (copy != null && !whole && (same || !isOwnText(copy.getKey()))) {
      changes.add(Change.of(Kind.CHANGED, "", STRUCTURED + " arrived with other values"));
    } else if (structured.isPresent() && !whole && (inPart || !same)) {
      note(STRUCTURED, text, Json.compact(structured));
    }
  }

  private boolean isOwnText(String spelling) {
    return sent.content().stream()
        .anyMatch(block -> block.get("text").string().orElse("").contains(spelling));
  }

  private void compareMedia() {
    // Those that have arrived unchanged claim theirs first.
    List<Integer> unclaimed =
        IntStream.range(0, sent.content().size())
            .filter(i -> dataOf(i).isPresent() && !media.remove(dataOf(i)))
            .boxed()
            .toList();
    for (int i : unclaimed) {
      if (!media.isEmpty()) {
        media.remove(0);
        changes.add(Change.of(Kind.CHANGED, "", nameOf(i) + " was resized or converted"));
      } else if (text.shareOf(dataOf(i).string().orElse("")) > 0) {
        changes.add(Change.of(Kind.CHANGED, "", nameOf(i) + " arrived as base64 in a text"));
      } else {
        changes.add(Change.of(Kind.REMOVED, "", nameOf(i) + " was lost"));
      }
    }
  }

  private Value bodyOf(int block) {
    return sent.content().get(block).get("resource").or(sent.content().get(block));
  }

  private Value dataOf(int block) {
    return bodyOf(block).get("data").or(bodyOf(block).get("blob"));
  }

  private String nameOf(int block) {
    String type = sent.content().get(block).get("type").string().orElse("block");
    return "the "
        + type.replace('_', ' ')
        + (sent.content().size() > 1 ? " in content[" + block + "]" : "");
  }

  private static boolean holds(Value whole, Value part) {
    return whole.equals(part)
        || Stream.concat(whole.items().stream(), whole.members().values().stream())
            .anyMatch(each -> holds(each, part));
  }

  private void note(String name, ReceivedText received, String whole) {
    double share = received.shareOf(whole);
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
                  + Change.count(whole.length())
                  + " characters arrived"));
    }
  }
}
