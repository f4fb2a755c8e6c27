package dev.mcpswap.cli;

import dev.mcpswap.cli.output.Table;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.client.AdapterCheck;
import dev.mcpswap.client.InstalledClient;
import dev.mcpswap.client.Services;
import dev.mcpswap.host.Host;
import dev.mcpswap.model.Value;
import dev.mcpswap.registry.CLIInfo;
import dev.mcpswap.registry.Registry;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code mcpswap detect}. */
final class DetectCommand implements Command {

  @Override
  public Help help() {
    return new Help(
        "detect",
        "clis",
        "List the installed agents and their config files.",
        "A command-line agent counts as installed if its program is on PATH and its config file or"
            + " folder exists. An editor or app counts if its config folder exists. The TARGET"
            + " column says whether use-local swaps it by default. Some agents are swapped only if"
            + " they already have an entry for the server.",
        List.of("", "--json"));
  }

  @Override
  public List<Option> options(Registry registry) {
    return List.of();
  }

  @Override
  public boolean run(Arguments arguments, Services services, Terminal terminal) {
    Registry registry = services.registry();
    registry.requireComplete();
    List<Found> all = new ArrayList<>();
    for (CLIInfo cli : registry.all()) {
      InstalledClient client = InstalledClient.locate(cli, services.host());
      all.add(
          new Found(
              client, registry.isUsual(cli), AdapterCheck.unmet(client, services.host(), true)));
    }
    if (arguments.has(Option.JSON)) {
      terminal.json(
          Value.table().with("clis", Value.array(all.stream().map(Found::json).toList())));
    } else {
      print(all, services.host(), terminal);
    }
    return true;
  }

  /** A client that has a config and no binary gets a row too, since the user may expect it. */
  private static void print(List<Found> all, Host host, Terminal terminal) {
    List<Found> shown = new ArrayList<>();
    List<String> absent = new ArrayList<>();
    for (Found each : all) {
      if (each.client().isInstalled() || Files.exists(each.client().config())) {
        shown.add(each);
      } else {
        absent.add(each.client().name());
      }
    }
    shown.sort(Comparator.comparing(each -> !each.client().isInstalled()));
    Table table = new Table();
    table.add("CLI", "TARGET", "CONFIG");
    shown.forEach(
        each ->
            table.add(
                each.client().name(), each.target(), host.abbreviate(each.client().config())));
    if (!shown.isEmpty()) {
      table.print(terminal);
    }
    shown.forEach(each -> each.need().ifPresent(terminal::say));
    list(
        "Known from documentation only: ",
        shown.stream()
            .map(each -> each.client().cli())
            .filter(CLIInfo::documentedOnly)
            .map(CLIInfo::name)
            .toList(),
        terminal);
    list("Not installed: ", absent, terminal);
  }

  private static void list(String heading, List<String> names, Terminal terminal) {
    if (!names.isEmpty()) {
      terminal.say(heading + String.join(", ", names) + ".");
    }
  }

  /**
   * What is said of one client.
   *
   * @param need what it lacks to read its config at all
   */
  private record Found(InstalledClient client, boolean usual, Optional<String> need) {
    String target() {
      return client
          .whyNotATarget()
          .map(why -> "no: " + why)
          .orElse(usual ? "yes" : "if it has the server");
    }

    Value json() {
      Optional<String> whyNot = client.whyNotATarget();
      return Value.table()
          .with("cli", client.name())
          .with("installed", Value.of(client.isInstalled()))
          .with("binary", Value.textOrNull(client.binary()))
          .with("config", client.config().toString())
          .with("target", Value.of(whyNot.isEmpty()))
          .with("needsEntry", Value.of(!usual))
          .with("documentedOnly", Value.of(client.cli().documentedOnly()))
          .with("notes", Value.strings(Stream.concat(whyNot.stream(), need.stream()).toList()));
    }
  }
}
