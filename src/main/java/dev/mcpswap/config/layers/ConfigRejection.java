package dev.mcpswap.config.layers;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.ConfigFile;
import dev.mcpswap.agent.ConfigFile.Trait;
import dev.mcpswap.agent.entry.EntryFlaws;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.json.Json;
import java.util.Map;
import java.util.Optional;

/** Finds what makes an agent reject a config that mcpswap can read. */
public final class ConfigRejection {
  private ConfigRejection() {}

  /** A sentence on what the agent objects to in {@code config}, such as a trailing comma. */
  public static Optional<String> of(InstalledAgent agent, ConfigSnapshot config, Host host) {
    return config.exists()
        ? ofSyntax(agent, config, host)
            .or(() -> ofContent(agent, config, host))
            .map(what -> agent.name() + " rejects " + agent.config() + " because of " + what)
        : Optional.empty();
  }

  private static Optional<String> ofSyntax(InstalledAgent agent, ConfigSnapshot config, Host host) {
    ConfigFile file = agent.cli().config();
    Document document = config.document();
    boolean lenient = AdapterCheck.isInstalled(agent, host);
    if (file.has(Trait.REJECTS_BYTE_ORDER_MARK) && document.hasByteOrderMark()) {
      return Optional.of("a byte order mark (BOM)");
    }
    if (file.has(Trait.REJECTS_COMMENTS) && !lenient && document.holdsComment(KeyPath.ROOT)) {
      return Optional.of("a comment");
    }
    if (file.has(Trait.REJECTS_TRAILING_COMMAS) && !lenient && document.holdsTrailingComma()) {
      return Optional.of("a trailing comma");
    }
    boolean rejectsEmpty =
        config.keysAt(KeyPath.ROOT).isEmpty() && file.has(Trait.REJECTS_EMPTY_FILE);
    return rejectsEmpty ? Optional.of("an empty text") : Optional.empty();
  }

  private static Optional<String> ofContent(
      InstalledAgent agent, ConfigSnapshot config, Host host) {
    KeyPath container = agent.cli().config().containers().get(0);
    Value entries = config.tableAt(container);
    if (!entries.isPresent() && agent.cli().config().has(Trait.NEEDS_CONTAINER)) {
      return Optional.of("a missing " + container);
    }
    for (Map.Entry<String, Value> entry : entries.members().entrySet()) {
      Optional<String> flaw = new EntryFlaws(agent.cli().dialect(), entry.getValue()).fatal();
      flaw = flaw.isPresent() ? flaw : unsetVariable(agent.cli(), entry.getValue(), host);
      if (flaw.isPresent()) {
        return Optional.of(flaw.get() + " in " + container.child(entry.getKey()));
      }
    }
    return Optional.empty();
  }

  private static Optional<String> unsetVariable(CLIInfo cli, Value entry, Host host) {
    boolean anywhere = cli.config().has(Trait.REJECTS_UNSET_ANYWHERE);
    if (!anywhere && !cli.config().has(Trait.REJECTS_UNSET_IN_COMMANDS)) {
      return Optional.empty();
    }
    return Regex.of("\\$\\{(\\w+)}")
        .matcher(Json.compact(anywhere ? entry : Value.array(cli.dialect().words(entry))))
        .results()
        .map(variable -> variable.group(1))
        .filter(name -> anywhere ? !host.isSet(name) : !host.env().containsKey(name))
        .findFirst()
        .map(name -> "the variable " + name + ", which is not set here,");
  }
}
