package dev.mcpswap.inspect;

import dev.mcpswap.model.Problem;
import dev.mcpswap.model.Scope;
import dev.mcpswap.model.Secrets;
import dev.mcpswap.model.Value;
import dev.mcpswap.plan.Ledger;
import dev.mcpswap.plan.Slot;
import dev.mcpswap.plan.Snapshot;
import dev.mcpswap.plan.Swap;
import dev.mcpswap.plan.SwapRequest;
import dev.mcpswap.plan.SwapStatus;
import dev.mcpswap.registry.Dialect;
import dev.mcpswap.registry.Expansion;
import dev.mcpswap.registry.Layering;
import dev.mcpswap.source.Candidate;
import dev.mcpswap.source.Invocation;
import dev.mcpswap.source.Launcher;
import dev.mcpswap.store.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The entry that is to be swapped in one CLI, and what it brings along.
 *
 * @param template what a new entry starts as; absent for nothing
 * @param arguments the server's own arguments as the entry has them; null if they cannot be told
 * @param containerEnv what the entry's container got on its command line
 * @param remarks what the user should know about replacing this launcher
 */
public record Target(
    Viewpoint view,
    Slot slot,
    Value template,
    @Nullable List<Value.Text> arguments,
    Map<String, Value.Text> containerEnv,
    List<String> remarks) {

  /** Finds the entry. Reads only, so its failures come before any build. */
  public static Target find(Viewpoint view, Subject subject, @Nullable Scope asked, State state) {
    Agent agent = view.agent();
    Scope scope = agent.scopes(asked).get(0);
    List<Scope> visible = scope == Scope.PROJECT ? agent.scopes(null) : List.of(scope);
    Slot slot = view.slot(scope, subject.nameIn(view, visible, state));
    Snapshot config = view.config();

    Value template =
        scope == Scope.PROJECT
            ? config.tableAt(view.slot(Scope.USER, slot.server()).path())
            : Value.ABSENT;

    Dialect dialect = agent.cli().dialect();
    Ledger ledger = state.ledgerOf(config.file(), config.format());
    Value replaced = Value.ABSENT;
    // From the entry itself downwards, the first with a launch is the one being replaced.
    List<Viewpoint.Found> layers = new ArrayList<>(upTo(view, slot));
    Collections.reverse(layers);
    for (Viewpoint.Found found : layers) {
      Optional<Swap> swap =
          ledger
              .swapAt(found.path())
              .filter(any -> view.isAt(found, found.path()))
              .filter(recorded -> recorded.statusOf(found.entry()) == SwapStatus.ACTIVE);
      Value known =
          swap.map(active -> active.writtenAs(found.entry()).serverArguments())
              .orElse(Value.ABSENT);
      if (known.isPresent()) {
        List<Value.Text> kept =
            known.items().stream()
                .flatMap(v -> v instanceof Value.Text t ? Stream.of(t) : Stream.empty())
                .toList();
        return new Target(view, slot, template, kept, Map.of(), List.of());
      }
      // A swap made with --command says nothing of the server's arguments; the entry before it
      // does.
      Value entry = swap.map(Swap::before).orElse(found.entry());
      if (found.closedGate() == null && dialect.hasLaunch(entry)) {
        replaced = entry;
        break;
      }
    }
    return replacing(view, slot, template, replaced);
  }

  private static Target replacing(Viewpoint view, Slot slot, Value template, Value replaced) {
    Dialect dialect = view.agent().cli().dialect();
    List<Value.Text> words = dialect.words(replaced);
    if (words.isEmpty() || dialect.url(replaced).isPresent()) {
      return new Target(view, slot, template, List.of(), Map.of(), List.of());
    }
    Invocation invocation = Invocation.parse(Value.array(words).stringItems());
    List<String> remarks = new ArrayList<>();
    if (invocation.kind() == Invocation.Kind.IMAGE) {
      remarks.add(
          "this takes the server out of its container: it now has your files and your network, and"
              + " the image's own default arguments and mounts no longer apply");
    }
    if (!invocation.dropped().isEmpty()) {
      remarks.add(
          "the old launcher's "
              + String.join(", ", invocation.dropped())
              + " no longer applies; use --env if the server needs it");
    }
    Map<String, Value.Text> containerEnv = new LinkedHashMap<>();
    invocation.containerEnv().forEach((name, value) -> containerEnv.put(name, Value.of(value)));
    containerEnv.keySet().removeAll(dialect.env(replaced).keySet());
    int from = invocation.argumentsFrom();
    return new Target(
        view,
        slot,
        template,
        from < 0 ? null : words.subList(from, words.size()),
        containerEnv,
        remarks);
  }

  public Agent agent() {
    return view.agent();
  }

  /** Tells the user which variables a pull request will get through {@code targets}. */
  public static void admit(Candidate candidate, List<Target> targets, boolean willRun) {
    candidate.admit(
        () -> {
          Set<String> keys = new TreeSet<>(candidate.env().keySet());
          targets.forEach(target -> keys.addAll(target.envKeys()));
          return keys;
        },
        willRun);
  }

  /** What the CLI ran under this name before any swap; absent if nothing. */
  public Value unswapped(State state) {
    Snapshot config = view.config();
    Ledger ledger = state.ledgerOf(config.file(), config.format());
    Layering.Merge merge = agent().cli().layering().merge();
    Value merged = Value.ABSENT;
    for (Viewpoint.Found found : upTo(view, slot)) {
      Value entry =
          ledger
              .swapAt(found.path())
              .filter(
                  swap ->
                      view.isAt(found, found.path())
                          && swap.statusOf(found.entry()) != SwapStatus.NOT_APPLIED)
              .map(swap -> swap.reverted(found.entry()))
              .orElse(found.entry());
      if (!entry.members().isEmpty() && found.closedGate() == null) {
        merged = merge.keepsLower(entry) ? merged.mergedWith(entry) : entry;
      }
    }
    return merged;
  }

  /** The entries of the slot's name, from the lowest layer up to the slot's own. */
  private static List<Viewpoint.Found> upTo(Viewpoint view, Slot slot) {
    Value own = view.config().tableAt(slot.path()).or(Value.table());
    List<Viewpoint.Found> all = view.entries(slot.server(), slot.path(), own);
    return all.subList(
        0, (int) all.stream().takeWhile(found -> !view.isAt(found, slot.path())).count() + 1);
  }

  private Set<String> envKeys() {
    Value entry = view.config().tableAt(slot.path()).or(template);
    Value merged = Effective.of(view, slot.path(), entry.or(Value.table())).entry();
    Set<String> keys = new TreeSet<>(agent().cli().dialect().env(merged).keySet());
    keys.addAll(containerEnv.keySet());
    return keys;
  }

  /** The arguments to keep, unless {@code candidate} brings its own. */
  public List<Value.Text> argumentsFor(Candidate candidate) {
    Optional<List<String>> given = candidate.arguments();
    if (given.isPresent()) {
      return literals(given.get());
    }
    if (arguments == null) {
      throw new Problem(
          agent().config()
              + ": cannot tell which arguments of "
              + slot.path()
              + " are the server's own; give them after `--` (a bare `--` means none)");
    }
    return arguments;
  }

  /** What the entry has to become to run {@code launcher}, spelled for this CLI. */
  public SwapRequest request(Candidate candidate, Launcher launcher, boolean force, Instant now) {
    List<Value.Text> own = argumentsFor(candidate);
    List<Value.Text> words = new ArrayList<>(literals(launcher.words()));
    words.addAll(own);
    Map<String, Value.Text> env = new LinkedHashMap<>(containerEnv);
    Map<String, String> given = new LinkedHashMap<>(launcher.env());
    given.putAll(candidate.env());
    given.forEach(
        (name, value) ->
            env.put(name, literal(value, Expansion.Field.ENV, "the value of " + name)));
    return new SwapRequest(
        agent().cli(),
        slot,
        words,
        env,
        template,
        candidate.isWholeLaunch() ? Value.ABSENT : Value.array(own),
        candidate.origin(launcher),
        force,
        now);
  }

  private List<Value.Text> literals(List<String> words) {
    List<String> shown = new Secrets().maskWords(words);
    return IntStream.range(0, words.size())
        .mapToObj(
            i -> literal(words.get(i), Expansion.Field.COMMAND_LINE, "`" + shown.get(i) + "`"))
        .toList();
  }

  private Value.Text literal(String text, Expansion.Field field, String what) {
    return agent()
        .cli()
        .launching()
        .expansion()
        .literal(text, field)
        .orElseThrow(
            () ->
                new Problem(
                    agent().name()
                        + " would expand the `"
                        + (text.contains("$") ? "$" : "~")
                        + "` in "
                        + what
                        + ", and has no way to escape it; use a path or value without one"));
  }
}
