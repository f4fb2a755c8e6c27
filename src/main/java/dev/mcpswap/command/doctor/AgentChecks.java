package dev.mcpswap.command.doctor;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.command.status.StatusReport;
import dev.mcpswap.config.layers.AdapterCheck;
import dev.mcpswap.config.layers.ConfigRejection;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.store.ConfigCache;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Shell;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Doctor's checks of an agent and its config as a whole. */
public record AgentChecks(Host host, ConfigCache configs) {
  public List<Finding> of(InstalledAgent agent) {
    List<Finding> checks = new ArrayList<>(List.of(config(agent)));
    adapter(agent).ifPresent(checks::add);
    checks.addAll(loginVariables(agent));
    olderBackups(agent).ifPresent(checks::add);
    return checks;
  }

  public static Finding unreadable(StatusReport.Unreadable config) {
    return Finding.fail(
        "config", config.cli(), config.problem().getMessage(), new Fix.Edit(config.config()));
  }

  private Finding config(InstalledAgent agent) {
    try {
      ConfigSnapshot config = agent.read(configs);
      return ConfigRejection.of(agent, config, host)
          .map(
              why ->
                  Finding.fail("config-rejected", agent.name(), why, new Fix.Edit(agent.config())))
          .orElseGet(
              () ->
                  Finding.ok(
                      "config",
                      agent.name(),
                      agent.config() + (config.exists() ? " loads" : " does not exist yet")));
    } catch (Problem problem) {
      return unreadable(new StatusReport.Unreadable(agent.name(), agent.config(), problem));
    }
  }

  private Optional<Finding> adapter(InstalledAgent agent) {
    CLIInfo.Adapter adapter = agent.cli().adapter();
    return adapter == null
        ? Optional.empty()
        : AdapterCheck.unmet(agent, host, true)
            .map(
                need ->
                    Finding.warn(
                        "adapter", agent.name(), need, Fix.advice(adapter.installCommand())));
  }

  private List<Finding> loginVariables(InstalledAgent agent) {
    return agent.cli().loginVariables().stream()
        .filter(host::isSet)
        .map(
            name ->
                Finding.warn(
                    "api-key",
                    agent.name(),
                    name + " is set, and can override " + agent.name() + "'s stored login",
                    Fix.advice("unset " + name)))
        .toList();
  }

  private Optional<Finding> olderBackups(InstalledAgent agent) {
    String prefix = agent.config().getFileName() + ".bak.mcp-swap-";
    List<String> files =
        FileContents.list(requireNonNull(agent.config().getParent())).stream()
            .filter(file -> file.getFileName().toString().startsWith(prefix))
            .map(Path::toString)
            .toList();
    return files.stream()
        .findFirst()
        .map(
            first ->
                Finding.warn(
                    "old-backup",
                    agent.name(),
                    "another tool left "
                        + String.join(", ", files)
                        + "; that may be the only copy of an earlier config",
                    Fix.advice("diff " + Shell.quote(first) + " " + Shell.quote(agent.config()))));
  }
}
