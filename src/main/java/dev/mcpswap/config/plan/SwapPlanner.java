package dev.mcpswap.config.plan;

import dev.mcpswap.agent.ConfigFile;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.OwnedFields;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.ledger.SwapStatus;
import dev.mcpswap.config.plan.EntryChange.Discards;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.Undo;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Decides how one entry is pointed at a new launch, and what is recorded about it. */
public final class SwapPlanner {
  private final SwapRequest request;
  private final ConfigSnapshot config;
  private final KeyPath path;
  private final Value current;

  private SwapPlanner(SwapRequest request, ConfigSnapshot config) {
    this.request = request;
    this.config = config;
    this.path = request.slot().path();
    this.current = config.tableAt(path);
  }

  public static Plan plan(SwapRequest request, ConfigSnapshot config, Ledger ledger) {
    return new SwapPlanner(request, config).plan(ledger);
  }

  /** The ledger, noting that the launch which stands at {@code path} no longer starts. */
  public static Ledger markBroken(KeyPath path, Value entry, Ledger ledger) {
    Swap swap = ledger.swapAt(path).orElse(null);
    if (swap == null || swap.statusOf(entry) != SwapStatus.ACTIVE) {
      return ledger;
    }
    Swap.Written now = swap.writtenAs(entry);
    Swap.Written broken = new Swap.Written(now.fields(), now.serverArguments(), now.origin(), true);
    return ledger.with(swap.withOnly(broken));
  }

  private Plan plan(Ledger ledger) {
    checkFormat(ledger);
    KeyPath envPath = path.resolve(request.cli().dialect().envPath(current));
    boolean createsEnv =
        request.launch() instanceof NewLaunch.Command command
            && !command.env().isEmpty()
            && config.keysAt(envPath).isEmpty();
    Value entry = request.entryFrom(current);
    Swap earlier =
        ledger
            .swapAt(path)
            .filter(swap -> swap.statusOf(current) != SwapStatus.NOT_APPLIED)
            .orElse(null);
    Discards discards =
        earlier == null ? Discards.NOTHING : Discards.byOverwriting(earlier, current);
    if (entry.equals(current)) {
      // A variable that already has the value asked for is not mcpswap's to take back.
      Ledger settled =
          earlier == null
              ? ledger
              : ledger.with(earlier.withOnly(writtenAgain(earlier, earlier.owned(), entry)));
      EntryChange none =
          new EntryChange(request.slot(), Outcome.UNCHANGED, current, current, discards, List.of());
      return new Plan(List.of(none), List.of(), null, settled, settled);
    }

    ConfigSnapshot result = config.holding(edit(entry));

    Swap swap = earlier == null ? first(entry, result) : again(earlier, entry, result);
    List<KeyPath> created = new ArrayList<>(ledger.created());
    created.addAll(missingContainers());
    if (createsEnv && swap.before().isPresent()) {
      created.add(envPath);
    }
    Ledger base = withFreshBaseline(ledger).withCreated(created.stream().distinct().toList());
    if (earlier != null && !current.isPresent()) {
      // Forced over a removed entry, whose settings are now in the backup alone.
      base = base.leavingBackup();
    }
    Outcome outcome = current.isPresent() ? Outcome.REPLACED : Outcome.ADDED;
    EntryChange change =
        new EntryChange(request.slot(), outcome, current, entry, discards, List.of());
    Ledger during = base.with(swap).cleanAfter(config, config, result);
    Ledger settled = base.with(swap.withOnly(swap.latest())).cleanAfter(config, result);
    return new Plan(List.of(change), List.of(), result, during, settled);
  }

  /** JSON also reads as YAML, but a revert could not read YAML's edits in the recorded format. */
  private void checkFormat(Ledger ledger) {
    if (config.format().isYaml() && !ledger.format().isYaml() && !ledger.swaps().isEmpty()) {
      String swapped = config.file() + " was swapped as " + ledger.format();
      throw new Problem(swapped + " and is now taken for YAML; revert it first");
    }
  }

  private Document edit(Value entry) {
    Document document = config.document();
    try {
      if (!config.exists()) {
        Value starter = request.cli().config().starter();
        for (String key : starter.members().keySet()) {
          document = document.with(KeyPath.of(key), starter.get(key));
        }
      }
      return document.with(path, entry);
    } catch (Problem problem) {
      throw problem.in(config.file());
    }
  }

  private Swap first(Value entry, ConfigSnapshot result) {
    OwnedFields owned = request.owned(current);
    boolean addsNeededContainer = needsContainer() && config.keysAt(path.parent()).isEmpty();
    Swap.Written ours = written(current.isPresent() ? owned.of(entry) : entry);
    Undo undo = addsNeededContainer ? Undo.NONE : Undo.between(config.bytes(), result.bytes());
    return new Swap(request.slot(), owned, owned.of(current), List.of(ours), undo, request.now());
  }

  /** A second swap keeps what the first one found, and adds the variables that are new to it. */
  private Swap again(Swap earlier, Value entry, ConfigSnapshot result) {
    OwnedFields owned = earlier.owned().and(request.owned(current));
    Value before = earlier.before();
    for (KeyPath field : owned.paths()) {
      if (before.isPresent() && !earlier.owned().paths().contains(field)) {
        before = before.with(field, current.at(field));
      }
    }
    List<Swap.Written> ours = new ArrayList<>(List.of(writtenAgain(earlier, owned, entry)));
    if (earlier.statusOf(current) == SwapStatus.ACTIVE) {
      Swap.Written previous = earlier.writtenAs(current);
      Value fields = previous.fields().mergedWith(owned.of(current));
      ours.add(
          new Swap.Written(
              fields, previous.serverArguments(), previous.origin(), previous.broken()));
    }
    Optional<byte[]> unswapped = earlier.undo().applyTo(config.bytes());
    Undo undo = unswapped.map(text -> Undo.between(text, result.bytes())).orElse(Undo.NONE);
    return new Swap(earlier.slot(), owned, before, ours, undo, earlier.since());
  }

  private Swap.Written writtenAgain(Swap earlier, OwnedFields owned, Value entry) {
    Value fields = earlier.writtenAs(current).fields();
    for (KeyPath field : owned.paths()) {
      fields = fields.with(field, entry.at(field));
    }
    return written(fields);
  }

  private Swap.Written written(Value fields) {
    return new Swap.Written(fields, request.serverArguments(), request.origin(), false);
  }

  /** With no swap in force, a file that is not clean becomes the new baseline. */
  private Ledger withFreshBaseline(Ledger ledger) {
    boolean inForce =
        ledger.swaps().stream().anyMatch(swap -> !RevertPlanner.isNotApplied(swap, config));
    if (inForce || ledger.isClean(config)) {
      return ledger;
    }
    // A container left from an earlier swap is still to be pruned, which a restore would not do.
    boolean leftovers = ledger.created().stream().anyMatch(c -> RevertPlanner.isThere(c, config));
    Ledger fresh = ledger.withBaseline(config);
    return leftovers ? fresh.withClean(List.of()) : fresh;
  }

  private List<KeyPath> missingContainers() {
    return IntStream.range(1, path.size())
        .mapToObj(path::prefix)
        .filter(container -> !needsContainer() && config.keysAt(container).isEmpty())
        .toList();
  }

  private boolean needsContainer() {
    return request.cli().config().has(ConfigFile.Trait.NEEDS_CONTAINER);
  }
}
