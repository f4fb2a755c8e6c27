package dev.mcpswap.cli;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Evidence;
import dev.mcpswap.agent.Registry;
import dev.mcpswap.cli.options.Arguments;
import dev.mcpswap.cli.options.Option;
import dev.mcpswap.cli.output.Table;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.config.layers.AdapterCheck;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code mcpswap detect}. */
final class DetectCommand implements Command {

  @Override
  public Definition definition() {
    return new Definition(
        "detect",
        "clis",
        Shared.NONE,
        List.of(),
        "List the installed agents and their config files.",
        "An agent is looked at if its config file or folder exists. The TARGET column says whether"
            + " use-local swaps it by default. Most agents are swapped only if they already have an"
            + " entry for the server, and so is any whose program is not on PATH.",
        List.of("", "--json"));
  }

  @Override
  public boolean run(Arguments arguments, Services services, Terminal terminal) {
    Registry registry = services.registry();
    registry.requireComplete();
    List<Found> all = new ArrayList<>();
    for (CLIInfo cli : registry.all()) {
      InstalledAgent agent = InstalledAgent.locate(cli, services.host());
      all.add(
          new Found(
              agent,
              registry.isUsual(cli) && (agent.isInstalled() || !agent.configured()),
              AdapterCheck.unmet(agent, services.host(), true)));
    }
    if (arguments.has(Option.JSON)) {
      terminal.json("clis", all.stream().map(Found::json).toList());
    } else {
      print(all, services.host(), terminal);
    }
    return true;
  }

  /** An agent that has a config and no binary gets a row too, since the user may expect it. */
  private static void print(List<Found> all, Host host, Terminal terminal) {
    List<Found> shown = new ArrayList<>();
    List<String> absent = new ArrayList<>();
    for (Found each : all) {
      if (each.agent().isInstalled() || Files.exists(each.agent().config())) {
        shown.add(each);
      } else {
        absent.add(each.agent().name());
      }
    }
    shown.sort(Comparator.comparing(each -> !each.agent().isInstalled()));
    Table table = new Table();
    table.add("CLI", "TARGET", "CONFIG");

    for (Found each : shown) {
      InstalledAgent agent = each.agent();
      table.add(agent.name(), each.target(), host.abbreviate(agent.config()));
    }
    if (!shown.isEmpty()) {
      table.print(terminal);
    }
    shown.forEach(each -> each.need().ifPresent(terminal::say));
    list("Known from documentation only: ", namesWith(Evidence.DOCUMENTATION, shown), terminal);
    list("Known from third parties only: ", namesWith(Evidence.THIRD_PARTY, shown), terminal);
    list("Not installed: ", absent, terminal);
  }

  private static List<String> namesWith(Evidence evidence, List<Found> all) {
    return all.stream()
        .map(each -> each.agent().cli())
        .filter(cli -> cli.evidence() == evidence)
        .map(CLIInfo::name)
        .toList();
  }

  private static void list(String heading, List<String> names, Terminal terminal) {
    if (!names.isEmpty()) {
      terminal.say(heading + String.join(", ", names) + ".");
    }
  }

  /**
   * What is said of one agent.
   *
   * @param need what it lacks to read its config at all
   */
  private record Found(InstalledAgent agent, boolean usual, Optional<String> need) {
    String target() {
      return agent
          .whyNotATarget()
          .map(why -> "no: " + why)
          .orElse(usual ? "yes" : "if it has the server");
    }

    Value json() {
      Optional<String> whyNot = agent.whyNotATarget();
      return Value.table()
          .with("cli", agent.name())
          .with("installed", Value.of(agent.isInstalled()))
          .with("binary", Value.textOrNull(agent.binary()))
          .with("config", agent.config().toString())
          .with("target", Value.of(whyNot.isEmpty()))
          .with("needsEntry", Value.of(!usual))
          .with("documentedOnly", Value.of(agent.cli().evidence() != Evidence.RUN))
          .with("thirdParty", Value.of(agent.cli().evidence() == Evidence.THIRD_PARTY))
          .with("notes", Value.strings(Stream.concat(whyNot.stream(), need.stream()).toList()));
    }
  }
}
