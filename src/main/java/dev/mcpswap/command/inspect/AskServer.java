package dev.mcpswap.command.inspect;

import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Nearest;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.launch.source.CheckoutCleaner;
import dev.mcpswap.launch.source.SourceSpec;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.probe.Client;
import dev.mcpswap.server.probe.Handshake;
import dev.mcpswap.server.probe.Offering;
import dev.mcpswap.server.probe.Probe;
import dev.mcpswap.server.probe.Prober;
import dev.mcpswap.server.probe.ToolCall;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** Builds a source, starts it once, and lists its tools or calls one. */
public record AskServer(Services services, Selection selection, SourceSpec spec) {
  /** What a server offers, as it lists that, and a line about it. All is safe to show. */
  public record Listing(String summary, Map<Offering, List<Value>> offers) {
    public List<Value> of(Offering kind) {
      return offers.getOrDefault(kind, List.of());
    }

    /** Only the tool of this name. */
    public Listing tool(String name) {
      List<Value> named =
          of(Offering.TOOLS).stream()
              .filter(tool -> tool.get("name").equals(Value.of(name)))
              .toList();
      if (named.isEmpty()) {
        List<String> names =
            Value.array(of(Offering.TOOLS).stream().map(tool -> tool.get("name")).toList())
                .stringItems();
        throw new Problem("the server has no tool " + name + Nearest.few(name, names));
      }
      return new Listing(summary, Map.of(Offering.TOOLS, named));
    }
  }

  public Listing tools() {
    Probe.Answered server = ask(any -> {}, Prober::overview).orThrow("cannot list the tools");
    for (Offering kind : Offering.values()) {
      if (kind.isDeclaredIn(server.handshake()) && !server.offers().containsKey(kind)) {
        services
            .progress()
            .warn("the server says that it has " + kind.key() + ", and did not list them");
      }
    }
    return listingOf(server);
  }

  /** Also warns of what is wrong with the answer. */
  Listing listingOf(Probe.Answered server) {
    warnOf(server);
    if (!Offering.TOOLS.isDeclaredIn(server.handshake())
        && !server.offered(Offering.TOOLS).isEmpty()) {
      services.progress().warn(Handshake.UNDECLARED_TOOLS);
    }
    Map<Offering, List<Value>> offers = new HashMap<>();
    server
        .offers()
        .forEach(
            (kind, items) ->
                offers.put(kind, services.secrets().scrubAnswer(Value.array(items)).items()));
    return new Listing(server.summary(services.secrets()), offers);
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
    warnOf(called.probe().orThrow("cannot call " + call.tool()));
    return services.secrets().scrubAnswer(called.result());
  }

  private void warnOf(Probe.Answered server) {
    server.remarks().forEach(services.progress()::warn);
    server.flaws().forEach(flaw -> services.progress().warn(flaw.sentence()));
  }

  Prober prober() {
    return Prober.of(Client.ABLE, spec.timeout(), services.secrets());
  }

  private <T> T ask(Consumer<Inspected> check, BiFunction<Prober, Endpoint, T> question) {
    return withBuilt(
        check,
        (server, endpoint) ->
            services
                .progress()
                .during("waiting for the server", () -> question.apply(prober(), endpoint)));
  }

  /** Does {@code work} while the source is built, and its checkout is kept. */
  <T> T withBuilt(Consumer<Inspected> check, BiFunction<Inspected, Endpoint, T> work) {
    try (CheckoutCleaner cleaner = new CheckoutCleaner(services)) {
      Inspected server = Inspected.find(services, selection, spec, cleaner);
      server
          .entryName()
          .filter(any -> spec.url() == null)
          .ifPresent(
              entry -> services.progress().note("With the arguments and env of " + entry + "."));
      check.accept(server);
      // In another checkout, `python -m` and the like would find that one's code first.
      Path folder = server.folderOr(server.source().project().folder());
      server.requireConsentToRun(folder, 0);
      return work.apply(server, server.build(folder));
    }
  }
}
