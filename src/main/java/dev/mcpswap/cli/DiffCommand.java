package dev.mcpswap.cli;

import dev.mcpswap.cli.output.DiffView;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.client.Services;
import dev.mcpswap.registry.Registry;
import dev.mcpswap.swap.inspect.CompareServers;
import dev.mcpswap.swap.inspect.Comparison;
import java.util.List;

/** {@code mcpswap diff}. */
final class DiffCommand implements Command {
  private static final Option EXIT_CODE =
      Option.toggle("--exit-code", "Exit with 1 if there is a difference.");

  @Override
  public Help help() {
    return new Help(
        "diff",
        "tools",
        "Compare what the registered server and this checkout offer.",
        "Starts the entry that you had before any swap, and the checkout or pull request. Writes no"
            + " config, and calls no tool.",
        List.of("--pr 42", "--json --exit-code"));
  }

  @Override
  public List<Option> options(Registry registry) {
    return TargetOptions.and(registry, SourceOptions.and(EXIT_CODE));
  }

  @Override
  public boolean takesServerArguments() {
    return true;
  }

  @Override
  public boolean run(Arguments arguments, Services services, Terminal terminal) {
    CompareServers.Request request =
        new CompareServers.Request(
            TargetOptions.read(arguments, services),
            SourceOptions.read(arguments, services.host()));
    Comparison comparison = CompareServers.run(services, request);
    new DiffView(terminal, comparison).print(arguments.has(Option.JSON));
    return !(comparison.differs() && arguments.has(EXIT_CODE));
  }
}
