package dev.mcpswap.command.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.launch.Target;
import dev.mcpswap.launch.source.CheckoutCleaner;
import dev.mcpswap.launch.source.MergeBase;
import dev.mcpswap.launch.source.SourceSpec;
import dev.mcpswap.launch.start.Launch;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.compare.Difference;
import dev.mcpswap.server.probe.Offering;
import dev.mcpswap.server.probe.Probe;
import dev.mcpswap.server.probe.Prober;
import dev.mcpswap.splice.json.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts a candidate and a baseline, and compares what they offer. */
public record CompareServers(
    Services services, Selection selection, SourceSpec spec, MergeBase.Request base) {

  /**
   * What the candidate is compared with.
   *
   * @param commit null for the entry from before any swap
   * @param endpoint for a working folder; this is what builds it
   */
  private record Baseline(
      String description, @Nullable String commit, Function<Path, Endpoint> endpoint) {}

  public Comparison run() {
    try (CheckoutCleaner cleaner = new CheckoutCleaner(services);
        ScratchFolder empty = ScratchFolder.create(services.host())) {
      Inspected candidate = Inspected.find(services, selection, spec, cleaner);
      Baseline baseline = baseline(candidate, cleaner);
      String description = candidate.source().description();
      // The same folder for both, and one in which neither finds the other's code.
      Path folder = candidate.folderOr(empty.path());
      candidate.requireConsentToRun(folder);
      Endpoint built = candidate.build(folder);
      Probe.Answered before =
          ask(baseline.endpoint(), folder, "the baseline, " + baseline.description());
      Probe.Answered after = ask(any -> built, folder, description);
      Map<Offering, List<Difference>> differences = new LinkedHashMap<>();
      for (Offering kind : Offering.values()) {
        differences.put(kind, Difference.between(before, after, kind, services.secrets()));
      }
      return new Comparison(
          Optional.ofNullable(candidate.target())
              .filter(any -> spec.url() == null)
              .map(Target::slot)
              .orElse(null),
          baseline.commit(),
          side(baseline.description(), before),
          side(description, after),
          differences,
          !before.handshake().instructions().equals(after.handshake().instructions()));
    }
  }

  private Baseline baseline(Inspected candidate, CheckoutCleaner cleaner) {
    Launch original = candidate.original().orElse(null);
    if (base.name() == null && original != null) {
      if (spec.revision() != null) {
        String advice =
            "To see only the changes of "
                + candidate.source().description()
                + ", add --base and its target branch.";
        services
            .progress()
            .note("This compares with your entry, which may be another release. " + advice);
      }
      String launch = original.agent().cli().dialect().describe(original.entry());
      return new Baseline(
          candidate.entryName().orElseThrow() + " (" + launch + ")",
          null,
          folder -> candidate.endpoint(original, folder));
    }
    if (base.name() == null && spec.revision() == null) {
      throw new Problem(
          "there is nothing to compare with: no CLI had an entry "
              + candidate.serverName()
              + " before any swap; name yours with --server and --cli, or a branch with --base");
    }
    MergeBase mergeBase = MergeBase.of(base, candidate.source(), cleaner);
    return new Baseline(
        mergeBase.description(), mergeBase.commit(), candidate.with(mergeBase.source())::build);
  }

  private Probe.Answered ask(Function<Path, Endpoint> endpoint, Path folder, String side) {
    String attempt = "cannot compare: " + side;
    Endpoint ready;
    try {
      ready = endpoint.apply(folder);
    } catch (Problem problem) {
      throw new Problem(attempt + ": " + problem.getMessage(), problem.details());
    }
    Prober prober = Prober.of(spec.timeout(), services.secrets());
    Supplier<Probe> probe = () -> prober.survey(ready, Offering.values());
    return services.progress().during("waiting for the server", probe).orThrow(attempt);
  }

  private Comparison.Side side(String description, Probe.Answered server) {
    KnownSecrets secrets = services.secrets();
    return new Comparison.Side(
        description,
        server.summary(secrets),
        secrets.scrubAnswer(server.handshake().instructions()),
        Json.compact(Value.array(server.offered(Offering.TOOLS))).getBytes(UTF_8).length);
  }
}
