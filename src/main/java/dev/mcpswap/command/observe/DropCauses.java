package dev.mcpswap.command.observe;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.process.OutputTail;
import dev.mcpswap.server.probe.ToolSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What is known of why an agent has dropped tools: what it has said, and what is wrong with them.
 *
 * @param output the agent's, not yet safe to show
 */
record DropCauses(String server, List<String> output, boolean modern, KnownSecrets secrets) {
  private static final String COMPLAINT =
      "(?i)error|warn|skip|fail|invalid|reject|ignor|exceed|timed out";
  private static final int SHOWN = 3;

  /** For one tool, whose fellows have arrived. */
  List<String> ofOne(ToolPairing.Pair dropped, List<ToolPairing.Pair> all) {
    String name = dropped.declared().name();
    Stream<String> rivals =
        all.stream()
            .filter(
                other ->
                    other.arrived() != null
                        && ToolPairing.haveOneName(other.declared(), dropped.declared()))
            .map(other -> "its name clashes with that of " + other.declared().name());
    return shown(
        Stream.of(said(name), rivals, flaws(dropped.definition())).flatMap(lines -> lines));
  }

  /** For a server of which no tool has arrived. One flaw can cost them all. */
  List<String> ofAll(List<Value> tools) {
    List<String> causes = new ArrayList<>(shown(tools.stream().flatMap(this::flaws)));
    causes.addAll(shown(said(server)));
    return causes;
  }

  private Stream<String> flaws(Value tool) {
    return Stream.concat(
            ToolSchema.flawsOf(tool, modern).stream().map(ToolSchema.Flaw::text),
            ToolSchema.danglingReferences(tool).stream())
        .map(
            flaw ->
                "in " + tool.get("name").string().orElse("a tool without a name") + ", " + flaw);
  }

  private Stream<String> said(String name) {
    String word = "(?<![\\w.-])" + Pattern.quote(name) + "(?![\\w-])";
    Pattern mention = Pattern.compile(word);
    return output.stream()
        .filter(line -> mention.matcher(line).find() && Regex.contains(line, COMPLAINT))
        .map(
            line ->
                "it said: "
                    + OutputTail.excerpt(
                        Regex.replaceFirst(line, "^\\S*\\d\\d:\\d\\d:\\d\\d\\S* +", "").strip(),
                        secrets));
  }

  private static List<String> shown(Stream<String> lines) {
    return lines.distinct().limit(SHOWN).map(OutputTail::shortened).toList();
  }
}
