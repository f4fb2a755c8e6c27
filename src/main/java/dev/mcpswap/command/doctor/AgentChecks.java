package dev.mcpswap.command.doctor;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.config.layers.AdapterCheck;
import dev.mcpswap.config.layers.ConfigRejection;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Shell;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.launch.health.Findings;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Doctor's checks of an agent and its config as a whole. */
record AgentChecks(InstalledAgent agent, Services services, Findings findings) {
  void run() {
    config();
    CLIInfo.Adapter adapter = agent.cli().adapter();
    if (adapter != null) {
      AdapterCheck.unmet(agent, services.host(), true)
          .ifPresent(need -> findings.warn("adapter", need, adapter.installCommand()));
    }
    for (String name : agent.cli().loginVariables()) {
      if (services.host().isSet(name)) {
        String message = name + " is set, and can override " + agent.name() + "'s stored login";
        findings.warn("api-key", message, "unset " + name);
      }
    }
    olderBackups();
  }

  private void config() {
    Fix edit = new Fix.Edit(agent.config());
    try {
      ConfigSnapshot config = agent.read(services.store().configs());
      Optional<String> rejection = ConfigRejection.of(agent, config, services.host());
      if (rejection.isPresent()) {
        findings.add("config-rejected", Finding.Level.FAIL, rejection.get(), edit);
      } else {
        findings.ok(
            "config", agent.config() + (config.exists() ? " loads" : " does not exist yet"));
      }
    } catch (Problem problem) {
      findings.add("config", Finding.Level.FAIL, problem.getMessage(), edit);
    }
  }

  private void olderBackups() {
    String prefix = agent.config().getFileName() + ".bak.mcp-swap-";
    List<String> files =
        FileContents.list(requireNonNull(agent.config().getParent())).stream()
            .filter(file -> file.getFileName().toString().startsWith(prefix))
            .map(Path::toString)
            .toList();
    if (!files.isEmpty()) {
      String left = "another tool left " + String.join(", ", files);
      String diff = "diff " + Shell.quote(files.get(0)) + " " + Shell.quote(agent.config());
      findings.warn("old-backup", left + "; that may be the only copy of an earlier config", diff);
    }
  }
}
