package dev.mcpswap.command.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.checkout.fetch.CheckoutNotes;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.RelayCall;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.launch.Target;
import dev.mcpswap.launch.source.CheckoutCleaner;
import dev.mcpswap.launch.source.MergeBase;
import dev.mcpswap.launch.source.Source;
import dev.mcpswap.launch.source.SourceSpec;
import dev.mcpswap.launch.start.Launch;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.compare.Difference;
import dev.mcpswap.server.probe.Client;
import dev.mcpswap.server.probe.Offering;
import dev.mcpswap.server.probe.Probe;
import dev.mcpswap.server.probe.Prober;
import dev.mcpswap.splice.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Starts a candidate and a baseline, and compares what they offer.
 *
 * @param replay null unless their answers are to be compared too
 */
public record CompareServers(
    Services services,
    Selection selection,
    SourceSpec spec,
    MergeBase.Request base,
    @Nullable ReplayRequest replay) {
  private static final String OFFERS = "offers";

  /**
   * What the candidate is compared with.
   *
   * @param mergeBase null for the entry from before any swap
   * @param endpoint for a working folder; this is what builds it
   */
  private record Baseline(
      String description, @Nullable MergeBase mergeBase, Function<Path, Endpoint> endpoint) {}

  public Comparison run() {
    try (CheckoutCleaner cleaner = new CheckoutCleaner(services);
        ScratchFolder empty = ScratchFolder.create(services.host())) {
      Inspected candidate = Inspected.find(services, selection, spec, cleaner);
      Source source = candidate.source();
      ReplayRequest.Calls calls =
          replay == null ? null : replay.calls().apply(source.workingTree().folder());
      Baseline baseline = baseline(candidate, cleaner);
      Optional<MergeBase> mergeBase = Optional.ofNullable(baseline.mergeBase());
      Optional<Source> baseSource = mergeBase.map(MergeBase::source);
      String baseName = "the baseline, " + baseline.description();
      // The same folder for both, and one in which neither finds the other's code.
      Path folder = candidate.folderOr(empty.path());
      if (calls != null) {
        candidate.requireConsentToCall();
      }
      candidate.requireConsentToRun(
          folder, calls != null && calls.fromLog() ? calls.whole().size() : 0);
      Endpoint now = candidate.build(folder);
      Endpoint old = build(baseline, folder, baseName);
      Probe.Answered before = survey(old, baseSource.flatMap(Source::notes), baseName);
      Probe.Answered after = survey(now, source.notes(), source.description());

      Map<Offering, List<Difference>> differences = new LinkedHashMap<>();
      for (Offering kind : Offering.values()) {
        differences.put(kind, Difference.between(before, after, kind, services.secrets()));
      }
      Replayer replayer =
          new Replayer(
              services,
              prober(),
              new Replayer.Version(
                  baseName,
                  old,
                  before.offered(Offering.TOOLS),
                  baseSource.map(each -> each.project().folder()).orElse(null)),
              new Replayer.Version(
                  source.description(),
                  now,
                  after.offered(Offering.TOOLS),
                  source.project().folder()));
      return new Comparison(
          Optional.ofNullable(candidate.target())
              .filter(any -> spec.url() == null)
              .map(Target::slot)
              .orElse(null),
          mergeBase.map(MergeBase::commit).orElse(null),
          mergeBase.map(MergeBase::caveat).orElse(null),
          side(baseline.description(), before),
          side(source.description(), after),
          Difference.ofProtocol(before.handshake(), after.handshake()),
          differences,
          !before.handshake().instructions().equals(after.handshake().instructions()),
          replay == null || calls == null || mergeBase.map(MergeBase::caveat).isPresent()
              ? null
              : replayer.run(calls, replay.allowed()));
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
        mergeBase.description(), mergeBase, candidate.with(mergeBase.source())::build);
  }

  private static Endpoint build(Baseline baseline, Path folder, String name) {
    try {
      return baseline.endpoint().apply(folder);
    } catch (Problem problem) {
      throw new Problem("cannot compare: " + name + ": " + problem.getMessage(), problem.details());
    }
  }

  /** A commit that lists at once all that it had in the end the last time is not waited for. */
  private Probe.Answered survey(Endpoint endpoint, Optional<CheckoutNotes> notes, String name) {
    String known = notes.map(each -> each.read(OFFERS)).orElse("");
    Supplier<Probe> probe =
        () -> prober().survey(endpoint, offers -> digest(endpoint, offers).equals(known));
    Probe.Answered server =
        services
            .progress()
            .during("waiting for the server", probe)
            .orThrow("cannot compare: " + name);
    notes.ifPresent(each -> each.write(OFFERS, digest(endpoint, server.offers())));
    return server;
  }

  private static String digest(Endpoint endpoint, Map<Offering, List<Value>> offers) {
    List<String> facts = new ArrayList<>();
    Endpoint.Command command = endpoint.process().orElse(null);
    if (command != null) {
      Map<String, String> env = new TreeMap<>(command.host().env());
      env.remove("PWD");
      facts.add(command.words() + " " + env);
    }
    new TreeMap<>(offers).values().forEach(list -> facts.add(Json.compact(Value.array(list))));
    return RelayCall.digest(facts);
  }

  private Prober prober() {
    return Prober.of(Client.ABLE, spec.timeout(), services.secrets());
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
