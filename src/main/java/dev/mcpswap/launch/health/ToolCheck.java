package dev.mcpswap.launch.health;

import dev.mcpswap.agent.ToolRules;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.process.OutputTail;
import dev.mcpswap.launch.start.Launch;
import dev.mcpswap.server.probe.Offering;
import dev.mcpswap.server.probe.Probe;
import dev.mcpswap.server.probe.ToolSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What one agent makes of a server's tools. It fails on what the agent is known to refuse. */
final class ToolCheck {
  /** Generated tools tend to share their mistakes. */
  private static final int SHOWN = 3;

  private ToolCheck() {}

  static void run(Launch launch, Probe.Answered answer, KnownSecrets secrets, Findings findings) {
    String server = launch.slot().server();
    ToolRules rules = launch.agent().cli().launchRules().tools();
    List<String> rejections = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    Set<String> names = new HashSet<>();
    List<Value> tools = answer.offered(Offering.TOOLS);
    for (int i = 0; i < tools.size(); i++) {
      String name = tools.get(i).get("name").string().orElse("");
      String tool = name.isEmpty() ? "tool number " + (i + 1) : "tool `" + name + "`";
      for (ToolSchema.Flaw flaw : ToolSchema.flawsOf(tools.get(i), answer.handshake().modern())) {
        (rules.rejects(flaw.field(), flaw.optionalNull()) ? rejections : warnings)
            .add("in " + tool + ", " + flaw.text());
      }
      ToolSchema.danglingReferences(tools.get(i))
          .forEach(clause -> warnings.add("in " + tool + ", " + clause));
      if (!name.isEmpty() && !names.add(name)) {
        (rules.has(ToolRules.Trait.REJECTS_DUPLICATES) ? rejections : warnings)
            .add(tool + " is listed more than once");
      }
      if (rules.has(ToolRules.Trait.NEEDS_PLAIN_NAMES) && !Regex.matches(name, "[\\w-]*")) {
        warnings.add(tool + " is skipped unless its name has only letters, digits, _ and -");
      }
      if (rules.isTooLong(server, name)) {
        String prefix = " after the prefix `" + rules.prefixFor(server) + "`";
        warnings.add(tool + " has a name of over " + rules.longestName() + " characters" + prefix);
      }
    }
    String advice = "correct that in the server";
    if (!rejections.isEmpty()) {
      String message =
          "the agent would reject tools: " + String.join("; ", shown(rejections, secrets));
      findings.add("tools", Finding.Level.FAIL, message, Fix.advice(advice));
    } else if (warnings.isEmpty()) {
      findings.ok("tools", "its tools follow the specification");
    }
    shown(warnings, secrets).forEach(text -> findings.warn("tools", text, advice));
  }

  private static List<String> shown(List<String> lines, KnownSecrets secrets) {
    List<String> shown = new ArrayList<>();
    lines.stream()
        .limit(SHOWN)
        .forEach(line -> shown.add(OutputTail.shortened(secrets.scrubAnswer(line))));
    if (lines.size() > SHOWN) {
      shown.add("the tools have " + lines.size() + " such problems in all");
    }
    return shown;
  }
}
