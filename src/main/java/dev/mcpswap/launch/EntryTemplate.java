package dev.mcpswap.launch;

import dev.mcpswap.agent.Dialect;
import dev.mcpswap.agent.Layering;
import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.EffectiveEntry;
import dev.mcpswap.config.layers.LayerEntry;
import dev.mcpswap.config.layers.LayerSource;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Scope;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.Harmless;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.launch.rewrite.Restrictions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What a new entry takes over from the one below it.
 *
 * @param template what it starts as; absent for nothing
 * @param remarks what the user should know about that
 * @param lostRestrictions the variables that it goes without, and that may limit the server
 * @param copiedSecrets those that would come from another file into the new entry's
 */
record EntryTemplate(
    Value template,
    List<String> remarks,
    List<String> lostRestrictions,
    List<String> copiedSecrets) {
  private static final EntryTemplate NOTHING =
      new EntryTemplate(Value.ABSENT, List.of(), List.of(), List.of());

  /**
   * Chooses the entry whose arguments carry over, so that they and the env stay together.
   *
   * @param stack the entries of the slot's name, from the lowest up to the slot's own
   * @param carried the words of its command line that the new entry gets
   */
  static EntryTemplate among(
      List<LayerEntry> stack, List<String> carried, ConfigLayers layers, Slot slot) {
    if (layers.config().tableAt(slot.path()).isPresent()) {
      return NOTHING;
    }
    Dialect dialect = layers.agent().cli().dialect();
    List<LayerEntry> below = new ArrayList<>(stack.subList(0, stack.size() - 1));
    below.removeIf(found -> !dialect.hasLaunch(found.entry()));
    if (below.isEmpty()) {
      return NOTHING;
    }
    LayerEntry from = EffectiveEntry.highest(below).orElse(below.get(below.size() - 1));
    if (from.source() instanceof LayerSource.InPlugin plugin) {
      return dialect.url(from.entry()).isPresent()
          ? NOTHING
          : ofPlugin(from, carried, plugin, layers);
    }
    if (slot.scope() == Scope.PROJECT) {
      return new EntryTemplate(
          from.entry(), notInUse(from), List.of(), secretsIn(from.entry(), carried, from, layers));
    }
    // Another program's entry is not copied, since its secrets would land in one more file.
    Set<String> lost =
        from.staysUnder(stack.get(stack.size() - 1))
            ? Set.of()
            : dialect.env(from.entry()).keySet();
    String remark = "the env of " + from + " no longer applies; see --env";
    List<String> remarks = lost.isEmpty() ? List.of() : List.of(remark);
    List<String> secrets = secretsIn(Value.ABSENT, carried, from, layers);
    return new EntryTemplate(Value.ABSENT, remarks, Restrictions.ofVariables(lost), secrets);
  }

  private static List<String> secretsIn(
      Value template, List<String> words, LayerEntry from, ConfigLayers layers) {
    if (from.source().isFile(layers.edited().path())) {
      return List.of();
    }
    Dialect dialect = layers.agent().cli().dialect();
    List<String> secrets = new ArrayList<>();
    for (Map.Entry<String, Value.Text> variable : dialect.env(template).entrySet()) {
      String value = variable.getValue().text();
      if (!Harmless.isVariable(variable.getKey(), value) && isSpelledOut(value)) {
        secrets.add(variable.getKey() + " from " + from.source());
      }
    }

    List<String> masked = Redactor.maskWords(words);
    if (IntStream.range(0, words.size())
        .anyMatch(at -> !masked.get(at).equals(words.get(at)) && isSpelledOut(words.get(at)))) {
      secrets.add("a secret argument from " + from.source());
    }
    return secrets;
  }

  private static boolean isSpelledOut(String value) {
    return !Regex.matches(value, "(?s).*(\\$\\{|\\{(env|file):).*|\\$\\w+");
  }

  private static EntryTemplate ofPlugin(
      LayerEntry from, List<String> carried, LayerSource.InPlugin plugin, ConfigLayers layers) {
    Dialect dialect = layers.agent().cli().dialect();
    List<String> remarks = new ArrayList<>(notInUse(from));
    Value template = from.entry();
    for (Map.Entry<String, Value.Text> variable : dialect.env(template).entrySet()) {
      // Outside the plugin, the server would get the variable's name, or nothing, as its value.
      if (plugin.unresolved().stream().anyMatch(variable.getValue().text()::contains)) {
        template = template.with(KeyPath.of(dialect.envKey(), variable.getKey()), Value.ABSENT);
      }
    }
    for (String variable : plugin.unresolved()) {
      String advice = "give it with --env, or after `--`";
      remarks.add(from + " uses " + variable + ", whose value mcpswap cannot read; " + advice);
    }
    for (String variable : plugin.ofFolder()) {
      String fixed = ", which the new entry has as " + layers.folder() + " wherever it runs";
      remarks.add(from + " uses " + variable + fixed);
    }
    return new EntryTemplate(
        template, remarks, List.of(), secretsIn(template, carried, from, layers));
  }

  private static List<String> notInUse(LayerEntry from) {
    Layering.Gate gate = from.closedGate();
    String origin = "the arguments and env are those of " + from;
    return gate == null
        ? List.of()
        : List.of(origin + ", which is itself ignored until " + gate.need());
  }
}
