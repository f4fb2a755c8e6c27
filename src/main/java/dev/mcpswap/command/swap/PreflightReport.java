package dev.mcpswap.command.swap;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Problem;
import dev.mcpswap.launch.PendingSwap;
import dev.mcpswap.launch.health.Verdict;
import dev.mcpswap.server.message.NoAnswer;
import dev.mcpswap.server.probe.Offering;
import dev.mcpswap.server.probe.Probe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Says what the preflight has found, and which swaps may go ahead. */
record PreflightReport(Services services, ReportBuilder report) {
  record Tried(PendingSwap swap, Verdict verdict) {}

  /** The swaps whose verdict has no fault. */
  List<PendingSwap> passing(List<Tried> all) {
    List<PendingSwap> proven = new ArrayList<>();
    Set<String> described = new HashSet<>();
    for (Tried tried : all) {
      PendingSwap swap = tried.swap();
      Verdict verdict = tried.verdict();
      if (verdict.probe() instanceof Probe.Answered answer
          && described.add(answer.handshake() + " " + answer.offered(Offering.TOOLS))) {
        services
            .progress()
            .note(
                "The server answers: "
                    + answer.summary(services.secrets())
                    + "."
                    + (swap.launch().isBridged() && !swap.launch().isRemote()
                        ? " It speaks HTTP, so mcpswap's relay starts it for each agent."
                        : ""));
      }
      verdict.warnings().forEach(report::warn);
      if (verdict.faults().isEmpty()) {
        proven.add(swap);
      } else if (swap.isInPlace()
          && verdict.probe() instanceof Probe.Failed failed
          && failed.cause() == NoAnswer.Cause.PORT_TAKEN) {
        // Most likely an agent is running this very entry.
        report.warn(swap.cli(), "the server could not be tried: " + failed.message());
        proven.add(swap);
      } else {
        failed(swap, verdict);
      }
    }
    return proven;
  }

  private void failed(PendingSwap swap, Verdict verdict) {
    // What the old launch gave the server, and the new one does not, may well be the cause.
    swap.remarks().forEach(text -> report.warn(swap.cli(), text));
    String consequence =
        swap.isInPlace()
            ? ", and the entry runs this already, so the agent will fail too until you fix it or"
                + " revert: "
            : ", so nothing was written: ";
    String fault = verdict.faults().get(0).sentence();
    report.failed(
        swap.target(), new Problem("the preflight failed" + consequence + fault, verdict.log()));
  }

  /** Warns of the swaps in force that run {@code checkout} too, and that this run did not try. */
  void warnOfOtherSwaps(State state, Path checkout, List<PendingSwap> tried) {
    for (Ledger ledger : state.ledgers()) {
      for (Swap swap : ledger.swaps()) {
        Origin origin = swap.latest().origin();
        boolean wasTried =
            tried.stream().anyMatch(each -> each.isInPlace() && each.isAt(ledger, swap));
        if (!wasTried
            && origin.revision() == null
            && origin.repo().equals(checkout)
            && startsTheCheckout(swap)) {
          List<String> in =
              origin.folder() == null ? List.of() : List.of("--in", "" + origin.folder());
          Fix.Command check = swap.slot().command("doctor").with(in).with("--connect");
          String risk = "an earlier swap already runs this checkout, so it may fail too";
          report.warn(
              Finding.warn(
                  "preflight", swap.slot().cli(), risk, Fix.advice("try `" + check + "`")));
        }
      }
    }
  }

  /** A URL does not, and a given command only if it names the checkout. */
  private boolean startsTheCheckout(Swap swap) {
    Swap.Written written = swap.latest();
    String repo = written.origin().repo().toString();
    Optional<CLIInfo> cli = services.registry().named(swap.slot().cli());
    return cli.flatMap(known -> known.dialect().serverUrl(written.fields())).isEmpty()
        && (written.serverArguments().isPresent()
            || written.origin().choices().command().stream().anyMatch(word -> word.contains(repo)));
  }
}
