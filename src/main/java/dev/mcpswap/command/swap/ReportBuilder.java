package dev.mcpswap.command.swap;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Reload;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.plan.EntryChange;
import dev.mcpswap.config.plan.Outcome;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.config.store.ReadOnlyConfig;
import dev.mcpswap.config.store.Transaction;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.launch.Target;
import dev.mcpswap.splice.Document;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects a {@link SwapReport} while the work goes on. */
final class ReportBuilder {
  private static final String RESTART =
      "Running agents must restart, or reconnect the server, to see this.";

  private static final int LOST_ENTRIES_NAMED = 5;

  private final Services services;
  private final boolean dryRun;
  private final List<SwapReport.Result> results = new ArrayList<>();
  private final List<Finding> warnings = new ArrayList<>();
  private @Nullable Problem unsettled;

  ReportBuilder(Services services, boolean dryRun) {
    this.services = services;
    this.dryRun = dryRun;
  }

  void done(EntryChange change, Path config, Format format, String message) {
    Slot slot = change.slot();
    SwapReport.Edit edit =
        change.isWritten() ? new SwapReport.Edit(format, change.before(), change.after()) : null;
    results.add(
        new SwapReport.Result(slot, config, change.outcome(), message, List.of(), false, edit));
    if (change.isWritten() && reloadOf(slot) == Reload.OVERWRITES) {
      warn(
          slot.cli(),
          "while it runs, it can save its own copy over this change; quit it completely, check with"
              + " `mcpswap status`, and start it again");
    }
  }

  void rebuilt(Slot slot, Path config) {
    String message = "rebuilt; reconnect the server";
    results.add(
        new SwapReport.Result(slot, config, Outcome.UNCHANGED, message, List.of(), true, null));
  }

  void forgotten(Slot slot, Path config, String message) {
    results.add(
        new SwapReport.Result(slot, config, Outcome.FORGOTTEN, message, List.of(), false, null));
  }

  void failed(Slot slot, Path config, Problem problem) {
    results.add(
        new SwapReport.Result(
            slot, config, Outcome.FAILED, problem.getMessage(), problem.details(), false, null));
  }

  void warn(String cli, String text) {
    warn(Finding.warn(Finding.NOTE, cli, text, null));
  }

  void warn(Finding finding) {
    warnings.add(finding);
  }

  /** A config that may not be written: the user gets the entry, to put there another way. */
  void readOnly(Slot slot, Path config, Format format, Value entry, ReadOnlyConfig cause) {
    String advice =
        entry.isPresent()
            ? "put this entry there by hand, keeping your own values for " + Redactor.MASK + ":"
            : "remove " + slot.path() + " by hand";
    List<String> text = Document.render(format, slot.path(), Redactor.maskEntry(entry));
    failed(
        slot, config, new Problem(cause.getMessage() + "; make it writable, or " + advice, text));
  }

  /** A failure here is reported along with the results, since the configs are written by then. */
  void settle(Transaction transaction) {
    try {
      transaction.settle();
    } catch (Problem problem) {
      unsettled = problem;
    }
  }

  /** {@code message}, and where the backup of {@code before} is if no swap claims it any more. */
  String withLeftBackup(String message, Ledger before, Transaction transaction) {
    Path backup = services.store().backups().fileOf(before);
    if (dryRun
        || !before.hasBackup()
        || transaction.state().claims(before.backup())
        || !Files.exists(backup)) {
      return message;
    }
    return (message.isEmpty() ? "" : message + "; ")
        + lost(before)
        + "the config from before the swap stays in "
        + backup;
  }

  /** What of the user's goes with a change to {@code file}, and where its copy is. */
  Optional<String> whatIsCopied(EntryChange change, Path file) {
    if (!change.needsCopy()) {
      return Optional.empty();
    }
    String what =
        switch (change.discards()) {
          case NOTHING -> "";
          case ADDITIONS -> "mcpswap had added the entry, so what was put into it since goes too; ";
          case EDIT ->
              (change.isWritten() ? "this overwrites" : "a revert will now overwrite")
                  + " an edit of the launch; ";
        };
    Path copy = services.store().backups().copyOf(file, change.before());
    return Optional.of(
        what + "a copy of the entry " + (dryRun ? "would be" : "is") + " kept in " + copy);
  }

  boolean anyWritten() {
    return !dryRun && results.stream().anyMatch(result -> result.edit() != null);
  }

  /** How the agents that were written to get to see that. */
  String restartAdvice() {
    Set<String> watching = new LinkedHashSet<>();
    boolean others = false;
    for (SwapReport.Result result : results) {
      if (result.edit() != null && reloadOf(result.slot()) == Reload.BY_ITSELF) {
        watching.add(result.slot().cli());
      } else {
        others |= result.edit() != null;
      }
    }
    String exempt = "No restart is needed for " + String.join(", ", watching) + ".";
    return watching.isEmpty() ? RESTART : others ? RESTART + " " + exempt : exempt;
  }

  boolean anySucceeded() {
    return results.stream().anyMatch(result -> !result.failed());
  }

  SwapReport build(List<String> advice) {
    List<String> order = services.registry().names();
    results.sort(Comparator.comparingInt(result -> order.indexOf(result.slot().cli())));
    List<String> nextSteps = new ArrayList<>(advice);
    if (dryRun) {
      nextSteps.add("This was a dry run: nothing was changed.");
    }
    return new SwapReport(results, warnings, nextSteps, dryRun, unsettled);
  }

  private Reload reloadOf(Slot slot) {
    Optional<CLIInfo> cli = services.registry().named(slot.cli());
    return cli.isPresent() ? cli.get().reload() : Reload.ON_RESTART;
  }

  private String lost(Ledger ledger) {
    try {
      ConfigSnapshot config = services.store().configs().read(ledger.file(), ledger.format());
      // Nothing is known of the entries in a file that does not parse.
      config.document();
      List<KeyPath> lost = services.store().backups().lostEntries(ledger, config);
      String some =
          String.join(
              ", ", lost.stream().limit(LOST_ENTRIES_NAMED).map(KeyPath::toString).toList());
      String more = lost.size() > LOST_ENTRIES_NAMED ? " and more" : "";
      return lost.isEmpty() ? "" : "the file has lost " + some + more + " since the swap, so ";
    } catch (Problem unreadable) {
      return "";
    }
  }

  void failed(Target target, Problem problem) {
    failed(target.slot(), target.file(), problem);
  }
}
