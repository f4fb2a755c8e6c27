package dev.mcpswap.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.cli.output.Terminal.Colour;
import dev.mcpswap.command.observe.Change;
import dev.mcpswap.command.observe.Observation;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.process.OutputTail;
import dev.mcpswap.model.ModelResult;
import dev.mcpswap.model.ModelTool;
import dev.mcpswap.splice.json.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Prints what each agent gave its model.
 *
 * @param inFull whether every change gets a line of its own, and no result is shortened
 */
public record AgentsView(Terminal terminal, List<Observation> observations, boolean inFull) {
  private static final int PLACES = 3;
  private static final int SHORT_VALUE = 60;
  private static final int FIRST_LINES = 12;
  private static final int LAST_LINES = 4;
  private static final String INDENT = "      ";

  /** Returns whether all went well. */
  public boolean print(boolean json) {
    if (json) {
      terminal.json("agents", observations.stream().map(AgentsView::json).toList());
    }
    for (Observation each : observations) {
      String agent = each.cli() + (each.version() == null ? "" : " " + each.version());
      if (each.outcome() instanceof Observation.Failed failed) {
        terminal.error(
            new Problem(agent + ": " + failed.why().getMessage(), failed.why().details()));
      } else if (!json && each.outcome() instanceof Observation.Tools tools) {
        print(agent, tools);
      } else if (!json && each.outcome() instanceof Observation.Called called) {
        print(agent, called);
      }
    }
    return observations.stream().noneMatch(Observation::isFailure);
  }

  private void print(String agent, Observation.Tools tools) {
    int arrived = tools.arrived().size();
    int declared = tools.declared().size();
    String count =
        (arrived == declared ? "" : arrived + " of ")
            + declared
            + (declared == 1 ? " tool" : " tools");
    String state = tools.changes().isEmpty() ? ", unchanged but for" : ", with";
    String size =
        arrived == 0
            ? ""
            : String.format(
                Locale.ROOT,
                "%s the prefix %s, in %,d bytes (declared: %,d)",
                state,
                tools.prefix(),
                bytes(tools.arrived()),
                bytes(tools.declared()));
    terminal.say(
        Colour.CYAN, agent + ": ", declared == 0 ? "the server offers it no tools" : count + size);
    print(tools.changes());
  }

  private void print(String agent, Observation.Called called) {
    ModelResult result = called.result();
    terminal.say(Colour.CYAN, agent + ": ", verdict(called));
    print(called.changes());
    if (result != null) {
      shortened(result.content().stream().flatMap(block -> CallView.textOf(block).lines()).toList())
          .forEach(line -> terminal.print(("  | " + line.replace("\t", "    ")).stripTrailing()));
    }
  }

  private static String verdict(Observation.Called called) {
    if (called.result() == null) {
      return "its model cannot make the call";
    } else if (called.changes().stream().anyMatch(change -> change.kind().isFailure())) {
      return "the call failed";
    }
    String what = called.toolFailed() ? "the tool's error" : "the result";
    return called.changes().isEmpty()
        ? "its model got all of " + what
        : "its model did not get " + what + " as it was sent";
  }

  /**
   * Generated tools tend to share their fate, so the same change in several places takes one line.
   */
  private void print(List<Change> changes) {
    Function<Change, Object> same = change -> inFull ? change : change.text();
    changes.stream()
        .collect(Collectors.groupingBy(same, LinkedHashMap::new, Collectors.toList()))
        .values()
        .forEach(this::printGroup);
  }

  private void printGroup(List<Change> group) {
    Change first = group.get(0);
    Change.Kind kind = first.kind();
    char sign =
        kind.isFailure() || kind == Change.Kind.REMOVED
            ? '-'
            : kind == Change.Kind.ADDED ? '+' : '~';
    String places = first.place().isEmpty() ? "" : placesOf(group) + ": ";
    terminal.say(Colour.ofSign(sign), "  " + sign + " ", places + first.text() + valueOf(group));
    if (kind.isFailure()) {
      List<String> causes =
          group.stream().flatMap(change -> change.details().stream()).distinct().toList();
      int shown = group.size() == 1 || causes.size() <= PLACES + 1 ? causes.size() : PLACES;
      causes.subList(0, shown).forEach(line -> terminal.say(Colour.NONE, INDENT, line));
      if (shown < causes.size()) {
        terminal.print(INDENT + "and " + (causes.size() - shown) + " more, which --verbose shows");
      }
    }
  }

  private String valueOf(List<Change> group) {
    Change first = group.get(0);
    String value = first.kind().isFailure() ? "" : String.join(" ", first.details());
    if (first.kind() == Change.Kind.RENAMED) {
      return (group.size() == 1 ? " to " : ", the first to ") + value;
    }
    return !value.isEmpty() && group.size() == 1 && (inFull || value.length() <= SHORT_VALUE)
        ? " (" + value + ")"
        : "";
  }

  private static String placesOf(List<Change> group) {
    List<String> places = group.stream().map(Change::place).distinct().toList();
    return places.size() <= PLACES + 1
        ? String.join(", ", places)
        : String.join(", ", places.subList(0, PLACES))
            + " and "
            + (places.size() - PLACES)
            + " more";
  }

  /** Agents say at the end that they have cut a result. */
  private List<String> shortened(List<String> lines) {
    if (inFull) {
      return lines;
    }
    List<String> shown = new ArrayList<>(lines);
    int hidden = lines.size() - FIRST_LINES - LAST_LINES;
    if (hidden > 1) {
      shown.subList(FIRST_LINES, FIRST_LINES + hidden).clear();
      shown.add(FIRST_LINES, "[" + hidden + " more lines, which --verbose shows]");
    }
    return shown.stream().map(OutputTail::shortened).toList();
  }

  /** Of the names, descriptions and input schemas, which is all that a model's API has room for. */
  private static long bytes(List<ModelTool> tools) {
    return Json.compact(jsonOf(tools)).getBytes(UTF_8).length;
  }

  private static Value jsonOf(List<ModelTool> tools) {
    return Value.array(tools.stream().map(ModelTool::json).toList());
  }

  private static Value json(Observation each) {
    Value json =
        Value.table().with("cli", each.cli()).with("version", Value.textOrNull(each.version()));
    if (each.outcome() instanceof Observation.Failed failed) {
      return json.with("error", failed.why().getMessage())
          .with("output", Value.strings(failed.why().details()));
    } else if (each.outcome() instanceof Observation.Tools tools) {
      json =
          json.with("tools", jsonOf(tools.arrived()))
              .with("bytes", Value.of(bytes(tools.arrived())))
              .with("declaredBytes", Value.of(bytes(tools.declared())));
    } else if (each.outcome() instanceof Observation.Called called) {
      ModelResult result = called.result();
      json = json.with("result", result == null ? Value.textOrNull(null) : result.json());
    }
    return json.with(
        "changes", Value.array(each.outcome().changes().stream().map(AgentsView::json).toList()));
  }

  private static Value json(Change change) {
    return Value.table()
        .with("kind", change.kind().name().toLowerCase(Locale.ROOT))
        .with("place", change.place())
        .with("text", change.text())
        .with("details", Value.strings(change.details()));
  }
}
