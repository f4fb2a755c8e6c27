package dev.mcpswap.command.inspect;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.command.observe.Observation;
import dev.mcpswap.command.observe.Observer;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.Progress;
import dev.mcpswap.launch.source.Questions;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.probe.Offering;
import dev.mcpswap.server.probe.Probe;
import dev.mcpswap.server.probe.Prober;
import dev.mcpswap.server.probe.ToolCall;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;

/** Builds a source, and has real agents list its tools or call one. */
public record AskAgents(AskServer direct, List<CLIInfo> agents) {
  /** What has become of all tools, or only of the one that is {@code named}. */
  public List<Observation> tools(Optional<String> named) {
    return ask(
        any -> {},
        tools -> {
          named.ifPresent(tools::tool);
          return new Observer.ListTools(name -> named.orElse(name).equals(name));
        });
  }

  public List<Observation> call(ToolCall call) {
    return ask(
        Inspected::requireConsentToCall,
        listing -> {
          List<Value> tools = listing.tool(call.tool()).of(Offering.TOOLS);
          Progress progress = direct.services().progress();
          call.unknownInputs(tools).forEach(progress::warn);
          Value arguments = call.arguments(tools);
          boolean onlyReads = tools.get(0).get("annotations").get("readOnlyHint").is(true);
          if (!onlyReads && agents.size() > 1) {
            new Questions(direct.spec(), progress)
                .require(
                    "the tool "
                        + call.tool()
                        + " is not marked read-only, and would be called "
                        + agents.size()
                        + " times, once by each agent");
          }
          // Servers that write to one file at the same time could lose some of it.
          return new Observer.CallTool(
              call.tool(), arguments, new Semaphore(onlyReads ? agents.size() : 1));
        });
  }

  /** The server is asked directly first, so that a fault of its own is not put down to an agent. */
  private List<Observation> ask(
      Consumer<Inspected> check, Function<AskServer.Listing, Observer.Question> question) {
    Services services = direct.services();
    return direct.withBuilt(
        check,
        (server, endpoint) -> {
          Prober prober = direct.prober();
          Probe.Answered probed =
              services
                  .progress()
                  .during("waiting for the server", () -> prober.probe(endpoint, false))
                  .orThrow("cannot list the tools");
          Observer.Question asked = question.apply(direct.listingOf(probed));
          Endpoint reached =
              probed.overHttp() && endpoint instanceof Endpoint.Command command
                  ? command.offeredAPort()
                  : endpoint;
          Observer observer =
              new Observer(
                  services.host(),
                  services.secrets(),
                  server.serverName(),
                  reached,
                  probed,
                  prober.timeout());
          return services
              .progress()
              .during("waiting for the agents", () -> observer.run(agents, asked));
        });
  }
}
