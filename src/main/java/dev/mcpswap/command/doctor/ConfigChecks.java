package dev.mcpswap.command.doctor;

import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.command.status.StatusReport;
import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.EffectiveEntry;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.layers.LayerEntry;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.ServerSelector;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Scope;
import dev.mcpswap.launch.health.Findings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Doctor's checks of whether there is an entry at all, and why an agent might not find it. */
record ConfigChecks(Services services, Selection selection, StatusReport status) {
  /** Whether a finding about an entry is reported here instead, once for its agent. */
  static boolean covers(Finding finding) {
    return finding.id().equals(EffectiveEntry.Kind.UNLOADED.checkId)
        || finding.id().equals(Finding.UNREADABLE_LAYER);
  }

  List<Finding> all() {
    List<Finding> checks = new ArrayList<>();
    if (status.agents().isEmpty() && selection.agents(services).isEmpty()) {
      checks.add(
          Finding.warn("clis", null, "no agent CLI was found", Fix.advice("mcpswap detect")));
    }
    for (InstalledAgent agent : status.agents()) {
      Findings findings = new Findings(agent.name());
      new AgentChecks(agent, services, findings).run();
      checks.addAll(findings.all());
    }
    for (StatusReport.Unreadable config : status.unreadable()) {
      checks.add(
          Finding.fail(
              "config",
              config.cli(),
              config.problem().getMessage(),
              new Fix.Edit(config.config())));
    }
    for (StatusReport.Unreadable config : status.passedOver()) {
      checks.add(
          Finding.warn(
              "config",
              config.cli(),
              config.problem().getMessage(),
              new Fix.Edit(config.config())));
    }
    boolean isExplained = !status.isComplete();
    for (InstalledAgent agent :
        status.selector() == null ? status.agents() : selection.agents(services)) {
      List<Finding> found = otherFiles(services.layers(agent, folder()));
      isExplained |= !found.isEmpty();
      checks.addAll(found);
    }
    if (!isExplained) {
      noEntry().ifPresent(checks::add);
    }
    return checks;
  }

  private Path folder() {
    return status.selector() == null
        ? selection.agentFolder(Project.at(services.host().cwdOrRoot()))
        : status.selector().folder();
  }

  private List<Finding> otherFiles(ConfigLayers layers) {
    InstalledAgent agent = layers.agent();
    List<String> names = layers.serverNames();
    List<Finding> found = new ArrayList<>();
    for (String error : layers.unreadable()) {
      if (!error.contains(agent.config().toString())) {
        found.add(Finding.fail("config", agent.name(), error, Fix.advice("correct that file")));
      }
    }
    ServerSelector selector = status.selector();
    for (LayerEntry stray : layers.misplacedEntries()) {
      String server = stray.path().last();
      if (selector == null || selector.means(stray, layers)) {
        boolean isCopy = names.contains(server);
        KeyPath right = agent.cli().config().containers().get(0).child(server);
        Fix fix =
            Fix.advice(
                isCopy
                    ? "delete it, since another entry has that name"
                    : "move it to "
                        + right
                        + " in "
                        + (stray.scope() == Scope.PROJECT ? stray.source() : agent.config()));
        found.add(
            new Finding(
                    "misplaced",
                    isCopy ? Finding.Level.WARN : Finding.Level.FAIL,
                    agent.name(),
                    "the agent does not read " + stray,
                    fix)
                .about(new Finding.Server(server, null)));
      }
    }
    return found;
  }

  private Optional<Finding> noEntry() {
    if (status.selector() == null
        || status.entries().stream()
            .anyMatch(entry -> entry.entry().isPresent() || entry.swap() != null)) {
      return Optional.empty();
    }
    return Optional.of(
        selection.server() == null
            ? Finding.warn(
                "server",
                null,
                "no agent has an entry for this project",
                Fix.advice(
                    "`mcpswap use-local` adds one; for your other servers, give --server or run"
                        + " this outside a project"))
            : Finding.fail(
                "server",
                null,
                status.unknownName(services).orElseThrow(),
                Fix.advice(
                    "correct the name; outside a project, `mcpswap doctor` lists them all")));
  }
}
