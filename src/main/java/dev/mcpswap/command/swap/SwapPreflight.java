package dev.mcpswap.command.swap;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.plan.NewLaunch;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Problem;
import dev.mcpswap.launch.PendingSwap;
import dev.mcpswap.launch.health.Preflight;
import dev.mcpswap.server.channel.NoAnswer;
import dev.mcpswap.server.probe.Offering;
import dev.mcpswap.server.probe.Probe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Starts the pending swaps' servers as their agents would, and reports how that went. */
record SwapPreflight(Services services, UseLocal.Request request, ReportBuilder report) {
  /** The swaps whose server answers, from another folder or at least from {@code folder}. */
  List<PendingSwap> passing(List<PendingSwap> pending, Path folder) {
    Map<String, Probe> probes = new HashMap<>();
    try (Preflight preflight = new Preflight(services, request.source().timeout())) {
      for (Preflight.Trial<PendingSwap> trial :
          preflight.run(pending, swap -> swap.launch().asTrial(), Offering.TOOLS)) {
        trial.keys().forEach(swap -> probes.put(swap.id(), trial.probe()));
      }
      List<PendingSwap> again =
          pending.stream().filter(swap -> mayNeedItsFolder(swap, probes.get(swap.id()))).toList();
      for (Preflight.Trial<PendingSwap> trial :
          preflight.runIn(folder, again, swap -> swap.launch().asTrial(), Offering.TOOLS)) {
        for (PendingSwap swap :
            trial.probe() instanceof Probe.Answered ? trial.keys() : List.<PendingSwap>of()) {
          probes.put(swap.id(), trial.probe());
          report.warn(
              swap.cli(),
              "the server starts only if the agent is started in "
                  + folder
                  + "; it seems to need a file from there, such as .env, so give that by its full"
                  + " path or with --env");
        }
      }
    }
    boolean agentMayBeToBlame =
        request.selection().clis().size() == 1
            || probes.values().stream().anyMatch(Probe.Answered.class::isInstance);
    List<PendingSwap> proven = new ArrayList<>();
    Set<String> described = new HashSet<>();
    for (PendingSwap swap : pending) {
      PreflightFindings findings = new PreflightFindings(swap, services);
      Probe probe = requireNonNull(probes.get(swap.id()));
      if (probe instanceof Probe.Answered answer) {
        if (described.add(answer.handshake().name() + answer.offered(Offering.TOOLS).size())) {
          services
              .progress()
              .note("The server answers: " + answer.summary(services.secrets()) + ".");
        }
        findings.warnings(answer).forEach(text -> report.warn(swap.cli(), text));
        findings
            .rejection(answer)
            .ifPresentOrElse(problem -> failed(swap, problem), () -> proven.add(swap));
      } else if (((Probe.Failed) probe).cause() == NoAnswer.Cause.NEEDS_SIGN_IN) {
        report.warn(
            swap.cli(),
            "the server is reachable, but could not be tried, since it needs a sign-in; sign in"
                + " through the agent");
        proven.add(swap);
      } else {
        // What the old launch gave the server, and the new one does not, may well be the cause.
        swap.remarks().forEach(text -> report.warn(swap.cli(), text));
        failed(swap, findings.failure((Probe.Failed) probe, agentMayBeToBlame));
      }
    }
    return proven;
  }

  /** Warns of the swaps in force that run {@code checkout} too, and that this run did not try. */
  void warnOfOtherSwaps(State state, Path checkout, List<PendingSwap> tried) {
    for (Ledger ledger : state.ledgers()) {
      for (Swap swap : ledger.swaps()) {
        Origin origin = swap.latest().origin();
        boolean wasTried =
            tried.stream()
                .anyMatch(
                    each ->
                        each.isInPlace()
                            && each.target().layers().config().file().equals(ledger.file())
                            && each.target().slot().path().equals(swap.slot().path()));
        if (!wasTried
            && origin.revision() == null
            && origin.repo().equals(checkout)
            && startsTheCheckout(swap)) {
          Fix.Command check =
              swap.slot()
                  .command("doctor")
                  .with(
                      origin.folder() == null
                          ? List.of()
                          : List.of("--in", origin.folder().toString()))
                  .with("--connect");
          report.warn(
              swap.slot().cli(),
              "an earlier swap already runs this checkout, so it may fail too; try `"
                  + check
                  + "`");
        }
      }
    }
  }

  private void failed(PendingSwap swap, Problem problem) {
    report.failed(swap.target().slot(), swap.target().file(), problem);
  }

  private static boolean mayNeedItsFolder(PendingSwap swap, @Nullable Probe probe) {
    return swap.request().launch() instanceof NewLaunch.Command
        && Preflight.mayNeedItsFolder(swap.launch().asTrial(), probe);
  }

  /** A URL does not, and a given command only if it names the checkout. */
  private boolean startsTheCheckout(Swap swap) {
    Swap.Written written = swap.latest();
    String repo = written.origin().repo().toString();
    return services
            .registry()
            .named(swap.slot().cli())
            .flatMap(cli -> cli.dialect().url(written.fields()))
            .isEmpty()
        && (written.serverArguments().isPresent()
            || written.origin().choices().command().stream().anyMatch(word -> word.contains(repo)));
  }
}
