package dev.mcpswap.cli.options;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Registry;
import dev.mcpswap.config.rows.UserRow;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Nearest;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Scope;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The options that choose entries, which most commands share. */
public final class TargetOptions {
  private static final Option REPO =
      Option.valued(
          "--repo",
          "DIR",
          "The server's checkout, if it is not this one. The default is the nearest project at or"
              + " above this folder; revert covers every checkout.");
  private static final Option IN =
      Option.valued(
          "--in",
          "DIR",
          "The folder in which you start your agents. The default is the checkout; revert covers"
              + " every folder.");
  private static final Option SERVER =
      Option.valued(
          "--server",
          "NAME",
          "The server's name in the agents' configs. The default is the entry that already runs"
              + " this project, or else the package's name without the words mcp and server.");
  private static final Option CLI =
      Option.valued(
          "--cli",
          "NAME",
          "Only these agents, as `mcpswap detect` names them. They need not be installed. Known are"
              + " ${COMPLETION-CANDIDATES}, and those of your clients.toml.");
  private static final Option SCOPE =
      Option.valued(
          "--scope",
          "SCOPE",
          "Which of Claude Code's entries: user or project. user applies in every folder. project"
              + " (also called local) applies in one repository, and is what use-local writes by"
              + " default.");

  private TargetOptions() {}

  public static List<Option> all(Registry registry) {
    Option cli = CLI.withChoices(registry.names()).repeated();
    Option scope = SCOPE.withChoices(List.of("user", "project", "local"));
    return List.of(REPO, IN, SERVER, cli, scope);
  }

  public static Selection read(Arguments arguments, Services services) {
    services.registry().requireComplete();
    return read(arguments, services, /* orRecorded= */ false);
  }

  /**
   * The same for undoing, which no mistake in the user's rows may block, nor a row that is gone.
   */
  public static Selection readRecorded(Arguments arguments, Services services) {
    Problem mistake = services.registry().mistake();
    if (mistake != null) {
      services.progress().warn(mistake.getMessage());
    }
    return read(arguments, services, /* orRecorded= */ true);
  }

  private static Selection read(Arguments arguments, Services services, boolean orRecorded) {
    // By name, since hashing a whole row is slow in a run this short.
    Map<String, CLIInfo> clis = new LinkedHashMap<>();
    for (String name : arguments.values(CLI)) {
      CLIInfo cli = cli(name.strip(), services, orRecorded);
      clis.put(cli.name(), cli);
    }
    if (arguments.has(CLI) && clis.isEmpty()) {
      throw new UsageException("--cli needs a name");
    }
    return new Selection(
        arguments.value(REPO).map(services.host()::resolve).orElse(null),
        arguments.value(IN).map(services.host()::resolve).orElse(null),
        arguments.value(SERVER).orElse(null),
        List.copyOf(clis.values()),
        arguments.value(SCOPE).map(TargetOptions::scope).orElse(null));
  }

  private static CLIInfo cli(String name, Services services, boolean orRecorded) {
    Registry registry = services.registry();
    Optional<CLIInfo> cli = registry.named(name);
    if (cli.isEmpty() && orRecorded) {
      cli = UserRow.recordedIn(services.store().readState(), name).map(UserRow::toAgent);
    }
    if (cli.isPresent()) {
      return cli.get();
    }
    String suggestion = Nearest.suggestion(name, registry.names()).orElse("");
    throw new UsageException(
        "there is no CLI \"" + name + "\"" + suggestion,
        "--cli takes: " + String.join(", ", registry.names()) + ".");
  }

  private static Scope scope(String name) {
    return switch (name) {
      case "user" -> Scope.USER;
      // Claude itself calls an entry for one repository "local".
      case "project", "local" -> Scope.PROJECT;
      default ->
          throw new UsageException(
              "--scope takes user or project (also called local), not " + name);
    };
  }
}
