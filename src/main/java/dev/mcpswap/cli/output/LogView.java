package dev.mcpswap.cli.output;

import dev.mcpswap.cli.output.Terminal.Colour;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** Prints the relays' records, one on each line. */
public record LogView(Terminal terminal, boolean json) {
  private static final int SHORT = 100;

  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
          .withZone(ZoneId.systemDefault());

  /** Unless {@code anyWanted}, an empty list needs no explaining. */
  public void print(List<Value> records, boolean anyWanted) {
    if (json) {
      terminal.json("records", records);
    } else if (records.isEmpty() && anyWanted) {
      terminal.say(
          "Nothing has been recorded for this. Records start when an agent connects to an entry"
              + " that was swapped with `mcpswap use-local --watch`.");
    } else {
      records.forEach(this::printOne);
    }
  }

  public void printOne(Value record) {
    if (json) {
      terminal.jsonLine(record);
      return;
    }
    String kind = text(record, "kind");
    boolean failed = kind.equals("error") || text(record, "outcome").equals("error");
    String took =
        record.get("millis").whole().map(millis -> " (" + duration(millis) + ")").orElse("");
    String time = CLOCK.format(Instant.parse(text(record, "time")));
    String what =
        kind.equals("call")
            ? asked(record.get("request")) + took + " " + answered(record)
            : text(record, "text") + took;
    terminal.print(
        failed ? Colour.RED : Colour.NONE,
        String.format(
            "%s %s %s %-6s %s", time, text(record, "cli"), text(record, "server"), kind, what));
    record
        .get("details")
        .stringItems()
        .forEach(line -> terminal.print("    " + line.replace("\t", "    ")));
  }

  private static String asked(Value request) {
    Value params = request.get("params");
    String method = request.get("method").string().orElseGet(() -> inShort(request));
    String name = params.get("name").or(params.get("uri")).string().orElse("");
    Value arguments = params.get("arguments");
    return (method.equals("tools/call") ? name : (method + " " + name).strip())
        + (arguments.members().isEmpty() ? "" : " " + inShort(arguments));
  }

  private static String answered(Value record) {
    Value reply = record.get("reply");
    Value result = reply.get("result");
    if (!reply.isPresent()) {
      return text(record, "outcome");
    }
    String lead = text(record, "outcome").equals("error") ? "error: " : "-> ";
    for (String list : List.of("tools", "prompts", "resources", "resourceTemplates")) {
      if (result.get(list) instanceof Value.Array items) {
        return lead + items.items().size() + " listed";
      }
    }
    Value content = result.get("content").items().stream().findFirst().orElse(Value.ABSENT);
    Value words = reply.get("error").get("message").or(content.get("text"));
    return lead + inShort(words.or(result.get("serverInfo")).or(result).or(reply));
  }

  private static String inShort(Value value) {
    String text = value.string().orElseGet(() -> Json.compact(value));
    return text.codePointCount(0, text.length()) <= SHORT
        ? text
        : text.substring(0, text.offsetByCodePoints(0, SHORT)) + "...";
  }

  private static String duration(long millis) {
    return millis < 1000 ? millis + " ms" : Deadline.seconds(Duration.ofMillis(millis));
  }

  private static String text(Value record, String key) {
    return record.get(key).string().orElse("");
  }
}
