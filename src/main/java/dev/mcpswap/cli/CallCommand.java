package dev.mcpswap.cli;

import dev.mcpswap.cli.options.AgentOptions;
import dev.mcpswap.cli.options.Arguments;
import dev.mcpswap.cli.options.Option;
import dev.mcpswap.cli.options.SourceOptions;
import dev.mcpswap.cli.options.TargetOptions;
import dev.mcpswap.cli.options.UsageException;
import dev.mcpswap.cli.output.AgentsView;
import dev.mcpswap.cli.output.CallView;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.command.inspect.AskAgents;
import dev.mcpswap.command.inspect.AskServer;
import dev.mcpswap.command.observe.Observation;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.probe.ToolCall;
import dev.mcpswap.splice.json.Json;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code mcpswap call}. */
final class CallCommand implements Command {
  @Override
  public Definition definition() {
    return new Definition(
        "call",
        "content",
        Shared.TARGET_SOURCE_AND_AGENTS,
        List.of(),
        "Call one tool of this checkout, and print its result.",
        "This starts the server as `mcpswap tools` does. KEY=TEXT takes its type from the tool's"
            + " input schema, and KEY:=JSON is sent as it is written. You can also give all inputs"
            + " as one JSON object. It exits with 1 if the tool reports an error.",
        List.of(
            "search query='red shoes' limit=5",
            "--pr 42 tag '{\"names\": [\"a\", \"b\"]}'",
            "--as claude,gemini list_notes",
            "--json list_notes"));
  }

  @Override
  public String operands() {
    return "TOOL [KEY=TEXT|KEY:=JSON|JSON]...";
  }

  @Override
  public List<String> details() {
    return List.of(
        "The call is real, and is sent once. --timeout limits the start and the call together. A"
            + " text that does not fit its type is refused, and a key that the schema lacks is"
            + " named.",
        "An image or other binary content is only named, and its data is in --json. Structured"
            + " content is printed too, unless the text says the same.",
        "With --as, each agent makes the call once, and its model's copy of the result is shown. It"
            + " also exits with 1 if an agent drops the tool, refuses the call or never asks the"
            + " model. A part of the result that is lost is named, and does not change the exit"
            + " status. If several agents are to call a tool that is not marked read-only, mcpswap"
            + " asks first, and they take turns.");
  }

  @Override
  public boolean run(Arguments arguments, Services services, Terminal terminal) {
    ToolCall call = toolCall(arguments.operands());
    AskServer server =
        new AskServer(
            services,
            TargetOptions.read(arguments, services),
            SourceOptions.read(arguments, services.host()));
    if (arguments.has(AgentOptions.AS)) {
      List<Observation> seen =
          new AskAgents(server, AgentOptions.read(arguments, services)).call(call);
      return new AgentsView(terminal, seen, terminal.isVerbose()).print(arguments.has(Option.JSON));
    }
    Value result = server.call(call);
    new CallView(terminal, result).print(arguments.has(Option.JSON));
    boolean failed = result.get("isError").is(true);
    if (failed) {
      terminal.error(new Problem(call.tool() + " reported an error"));
    }
    return !failed;
  }

  /** An input's value may be a secret, so no message repeats one. */
  private static ToolCall toolCall(List<String> operands) {
    if (operands.isEmpty() || operands.get(0).isEmpty() || operands.get(0).contains("=")) {
      throw new UsageException(
          "call needs a tool's name, and then its inputs", "`mcpswap tools` lists them.");
    }
    if (operands.size() > 1 && operands.get(1).stripLeading().startsWith("{")) {
      return new ToolCall(operands.get(0), object(operands.subList(1, operands.size())), Set.of());
    }
    Set<String> untyped = new LinkedHashSet<>();
    Pattern form = Pattern.compile("(?s)([^=]*[^=:])(:?=)(.*)");
    Map<String, Value> inputs = new LinkedHashMap<>();
    for (String operand : operands.subList(1, operands.size())) {
      Matcher input = form.matcher(operand);
      if (!input.matches()) {
        throw new UsageException(
            "input " + (inputs.size() + 1) + " is neither KEY=TEXT nor KEY:=JSON",
            "Quote a text that has spaces. The server's own arguments go after `--`.");
      }
      String key = input.group(1);
      boolean isText = input.group(2).equals("=");
      Value value = isText ? Value.of(input.group(3)) : json(key, input.group(3));
      if (isText) {
        untyped.add(key);
      }
      if (inputs.put(key, value) != null) {
        throw new UsageException(
            "the input " + key + " is given twice", "A list is written " + key + ":='[1, 2]'.");
      }
    }
    return new ToolCall(operands.get(0), new Value.Table(inputs), untyped);
  }

  private static Value object(List<String> operands) {
    String advice = "Put the whole object in single quotes, with no other input beside it.";
    if (operands.size() > 1) {
      throw new UsageException("more follows the JSON object of inputs", advice);
    }
    try {
      return Json.parse(operands.get(0));
    } catch (Problem notJson) {
      throw new UsageException("the inputs are not a JSON object", advice);
    }
  }

  private static Value json(String key, String text) {
    try {
      return Json.parse(text);
    } catch (Problem notJson) {
      throw new UsageException(
          "what follows " + key + ":= is not JSON",
          "Put JSON in single quotes, or write " + key + "=TEXT.");
    }
  }
}
