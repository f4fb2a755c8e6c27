package dev.mcpswap.cli.options;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Registry;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Nearest;
import dev.mcpswap.core.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The option that has real agents list or call the tools. */
public final class AgentOptions {
  public static final Option AS =
      Option.valued(
              "--as",
              "AGENT",
              "Show what these agents give their model. Each runs in a throwaway home, with a"
                  + " scripted model and no login. It takes ${COMPLETION-CANDIDATES}. With all,"
                  + " each of them that is installed is run.")
          .repeated();

  private static final String ALL = "all";

  private AgentOptions() {}

  public static List<Option> all(Registry registry) {
    return List.of(AS.withChoices(choices(registry)));
  }

  /** The agents, in the order in which they are named. */
  public static List<CLIInfo> read(Arguments arguments, Services services) {
    Registry registry = services.registry();
    Map<String, CLIInfo> agents = new LinkedHashMap<>();
    String known = "--as takes: " + String.join(", ", choices(registry)) + ".";
    for (String given : arguments.values(AS)) {
      String name = given.strip();
      if (name.equals(ALL)) {
        installed(services).forEach(cli -> agents.put(cli.name(), cli));
        continue;
      }
      CLIInfo cli =
          registry
              .named(name)
              .orElseThrow(
                  () ->
                      new UsageException(
                          "there is no agent \""
                              + name
                              + "\""
                              + Nearest.suggestion(name, choices(registry)).orElse(""),
                          known));
      if (cli.scriptedRun() == null) {
        throw new UsageException("mcpswap cannot show what " + name + " gives its model", known);
      }
      agents.put(cli.name(), cli);
    }
    if (agents.isEmpty()) {
      throw new UsageException("--as needs a name", known);
    }
    return List.copyOf(agents.values());
  }

  private static List<CLIInfo> installed(Services services) {
    List<CLIInfo> installed =
        scripted(services.registry())
            .filter(cli -> InstalledAgent.locate(cli, services.host()).isInstalled())
            .toList();
    if (installed.isEmpty()) {
      throw new Problem(
          "none of these agents is on PATH: "
              + scripted(services.registry()).map(CLIInfo::name).collect(Collectors.joining(", ")));
    }
    return installed;
  }

  private static List<String> choices(Registry registry) {
    return Stream.concat(Stream.of(ALL), scripted(registry).map(CLIInfo::name)).toList();
  }

  private static Stream<CLIInfo> scripted(Registry registry) {
    return registry.all().stream().filter(cli -> cli.scriptedRun() != null);
  }
}
