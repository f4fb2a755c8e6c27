package dev.mcpswap.doctor;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.client.AdapterCheck;
import dev.mcpswap.client.ConfigRejection;
import dev.mcpswap.client.InstalledClient;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.model.Fix;
import dev.mcpswap.model.Problem;
import dev.mcpswap.model.Shell;
import dev.mcpswap.plan.ConfigSnapshot;
import dev.mcpswap.registry.CLIInfo;
import dev.mcpswap.status.StatusReport;
import dev.mcpswap.store.ConfigCache;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Doctor's checks of a CLI and its config as a whole. */
public record ClientChecks(Host host, ConfigCache configs) {
  public List<Check> of(InstalledClient client) {
    List<Check> checks = new ArrayList<>(List.of(config(client)));
    adapter(client).ifPresent(checks::add);
    checks.addAll(loginVariables(client));
    olderBackups(client).ifPresent(checks::add);
    return checks;
  }

  public static Check unreadable(StatusReport.Unreadable config) {
    return Check.fail(
        "config", config.cli(), config.problem().getMessage(), new Fix.Edit(config.config()));
  }

  private Check config(InstalledClient client) {
    try {
      ConfigSnapshot config = client.read(configs);
      return ConfigRejection.of(client, config, host)
          .map(
              why ->
                  Check.fail("config-rejected", client.name(), why, new Fix.Edit(client.config())))
          .orElseGet(
              () ->
                  Check.ok(
                      "config",
                      client.name(),
                      client.config() + (config.exists() ? " loads" : " does not exist yet")));
    } catch (Problem problem) {
      return unreadable(new StatusReport.Unreadable(client.name(), client.config(), problem));
    }
  }

  private Optional<Check> adapter(InstalledClient client) {
    CLIInfo.Adapter adapter = client.cli().adapter();
    return adapter == null
        ? Optional.empty()
        : AdapterCheck.unmet(client, host, true)
            .map(
                need ->
                    Check.warn(
                        "adapter", client.name(), need, Fix.advice(adapter.installCommand())));
  }

  private List<Check> loginVariables(InstalledClient client) {
    return client.cli().loginVariables().stream()
        .filter(host::isSet)
        .map(
            name ->
                Check.warn(
                    "api-key",
                    client.name(),
                    name + " is set, and can override " + client.name() + "'s stored login",
                    Fix.advice("unset " + name)))
        .toList();
  }

  private Optional<Check> olderBackups(InstalledClient client) {
    String prefix = client.config().getFileName() + ".bak.mcp-swap-";
    List<String> files =
        FileContents.list(requireNonNull(client.config().getParent())).stream()
            .filter(file -> file.getFileName().toString().startsWith(prefix))
            .map(Path::toString)
            .toList();
    return files.stream()
        .findFirst()
        .map(
            first ->
                Check.warn(
                    "old-backup",
                    client.name(),
                    "another tool left "
                        + String.join(", ", files)
                        + "; that may be the only copy of an earlier config",
                    Fix.advice("diff " + Shell.quote(first) + " " + Shell.quote(client.config()))));
  }
}
