package dev.mcpswap.swap.inspect;

import dev.mcpswap.client.Selection;
import dev.mcpswap.client.Services;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.mcp.Endpoint;
import dev.mcpswap.model.Problem;
import dev.mcpswap.probe.Difference;
import dev.mcpswap.probe.Offering;
import dev.mcpswap.probe.Probe;
import dev.mcpswap.secrets.KnownSecrets;
import dev.mcpswap.swap.RegisteredEntry;
import dev.mcpswap.swap.SourceEndpoint;
import dev.mcpswap.swap.source.CheckoutCleaner;
import dev.mcpswap.swap.source.SourceSpec;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Starts the entry from before any swap and a candidate, and compares what they offer. */
public final class CompareServers {
  /** Whose entry is the baseline, and what it is compared with. */
  public record Request(Selection selection, SourceSpec source) {}

  private final Services services;
  private final Request request;

  private CompareServers(Services services, Request request) {
    this.services = services;
    this.request = request;
  }

  public static Comparison run(Services services, Request request) {
    return new CompareServers(services, request).run();
  }

  private Comparison run() {
    try (CheckoutCleaner cleaner = new CheckoutCleaner(services);
        ScratchFolder empty = ScratchFolder.create(services.host())) {
      SourceEndpoint candidate =
          SourceEndpoint.find(services, request.selection(), request.source(), cleaner);
      RegisteredEntry entry =
          candidate
              .entry()
              .filter(RegisteredEntry::hasOriginal)
              .orElseThrow(
                  () ->
                      new Problem(
                          "there is nothing to compare with: no CLI had an entry "
                              + candidate.serverName()
                              + " before any swap; name yours with --server and --cli"));
      Path folder = empty.path();
      Endpoint built = candidate.build(folder);
      String old = entry.describeOriginal();
      Probe.Answered before = ask(entry.originalEndpoint(folder), "the baseline, " + old);
      Probe.Answered after = ask(built, candidate.source().description());
      Map<Offering, List<Difference>> differences = new LinkedHashMap<>();
      for (Offering kind : Offering.values()) {
        differences.put(kind, Difference.between(before, after, kind, services.secrets()));
      }
      return new Comparison(
          entry.slot(),
          side(old, before),
          side(candidate.source().description(), after),
          differences,
          !before.handshake().instructions().equals(after.handshake().instructions()));
    }
  }

  private Comparison.Side side(String description, Probe.Answered server) {
    KnownSecrets secrets = services.secrets();
    return new Comparison.Side(
        description, server.summary(secrets), secrets.scrub(server.handshake().instructions()));
  }

  private Probe.Answered ask(Endpoint endpoint, String side) {
    return services
        .progress()
        .during(
            "waiting for the server",
            () -> services.prober(request.source().timeout()).probe(endpoint, Offering.values()))
        .orThrow("cannot compare: " + side);
  }
}
