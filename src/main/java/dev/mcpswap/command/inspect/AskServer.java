package dev.mcpswap.command.inspect;

import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Value;
import dev.mcpswap.launch.source.CheckoutCleaner;
import dev.mcpswap.launch.source.SourceSpec;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.probe.Offering;
import dev.mcpswap.server.probe.Probe;
import dev.mcpswap.server.probe.Prober;
import dev.mcpswap.server.probe.ToolCall;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Builds a source, starts it once, and lists its tools or calls one. */
public record AskServer(Services services, Selection selection, SourceSpec spec) {
  /** A server's tools, as it lists them, and a line about it. Both are safe to show. */
  public record Listing(String summary, List<Value> tools) {}

  public Listing tools() {
    Probe.Answered server =
        ask(any -> {}, (prober, endpoint) -> prober.survey(endpoint, Offering.TOOLS))
            .orThrow("cannot list the tools");
    return new Listing(
        server.summary(services.secrets()),
        services.secrets().scrubAnswer(Value.array(server.offered(Offering.TOOLS))).items());
  }

  /** The result of the call, safe to show. A tool's own error is a result too. */
  public Value call(ToolCall call) {
    Prober.Called called =
        ask(Inspected::requireConsentToCall, (prober, endpoint) -> prober.call(endpoint, call));
    List<String> remarks = new ArrayList<>(call.unknownInputs(called.tools()));
    if (!called.result().isPresent() || called.result().get("isError").is(true)) {
      remarks.addAll(call.likelyMistakes(called.tools()));
    }
    remarks.forEach(remark -> services.progress().warn(services.secrets().scrubAnswer(remark)));
    called.probe().orThrow("cannot call " + call.tool());
    return services.secrets().scrubAnswer(called.result());
  }

  private <T> T ask(Consumer<Inspected> check, BiFunction<Prober, Endpoint, T> question) {
    try (CheckoutCleaner cleaner = new CheckoutCleaner(services)) {
      Inspected server = Inspected.find(services, selection, spec, cleaner);
      server
          .entryName()
          .ifPresent(
              entry -> services.progress().note("With the arguments and env of " + entry + "."));
      check.accept(server);
      // In another checkout, `python -m` and the like would find that one's code first.
      Path folder = server.folderOr(server.source().project().folder());
      server.requireConsentToRun(folder);
      Endpoint endpoint = server.build(folder);
      Prober prober = Prober.of(spec.timeout(), services.secrets());
      return services
          .progress()
          .during("waiting for the server", () -> question.apply(prober, endpoint));
    }
  }
}
