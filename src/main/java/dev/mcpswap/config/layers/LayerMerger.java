package dev.mcpswap.config.layers;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Condition;
import dev.mcpswap.agent.Dialect;
import dev.mcpswap.agent.Layering;
import dev.mcpswap.agent.entry.EntryFlaws;
import dev.mcpswap.agent.entry.Shape;
import dev.mcpswap.config.layers.EffectiveEntry.Kind;
import dev.mcpswap.config.layers.EffectiveEntry.Obstacle;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Applies an agent's layering rules to the entries of one name. */
final class LayerMerger {
  private final ConfigLayers layers;
  private final CLIInfo cli;
  private final Dialect dialect;
  private final LayerEntry own;
  private final List<LayerEntry> contributors = new ArrayList<>();
  private final List<Obstacle> obstacles = new ArrayList<>();
  private final List<Finding> notes = new ArrayList<>();
  private Value merged = Value.ABSENT;

  LayerMerger(ConfigLayers layers, LayerEntry own) {
    this.layers = layers;
    this.cli = layers.agent().cli();
    this.dialect = cli.dialect();
    this.own = own;
  }

  EffectiveEntry judge(List<LayerEntry> entries) {
    merge(entries);
    String fatal = contributors.size() > 1 ? clash() : null;
    if (fatal != null) {
      block(Kind.INVALID, fatal, "rename or remove one of the entries");
    }
    boolean supplied =
        contributors.stream().anyMatch(own::isSameAs)
            && (launchesLikeOwn(merged)
                || (dialect.has(Dialect.Trait.JOINS_ARGS) && commands().equals(List.of(own))));
    if (supplied) {
      noteMergedKeys();
      checkEntry();
    } else if (fatal == null) {
      addShadow();
    }
    checkVetoes();
    noteLimitsOfKnowledge();
    return new EffectiveEntry(supplied ? merged : own.entry(), obstacles, notes, fatal);
  }

  private void merge(List<LayerEntry> entries) {
    boolean above = false;
    for (LayerEntry found : entries) {
      if (isAnotherServer(found)) {
        noteCopy(found);
        continue;
      }
      Layering.Gate gate = found.closedGate();
      if (gate != null && !gate.stillShadows() && !found.isSameAs(own)) {
        if (above && !found.standsBeside()) {
          notes.add(Finding.note(found + " is ignored until " + gate.need() + "; then it wins"));
        }
        continue;
      }
      if (gate != null && !above && !found.isSameAs(own)) {
        // The entry in question wins once the gate opens, so this is like a folder's own trust.
        awaitTrust(gate);
        notes.add(Finding.note("that is because it also reads " + found.source()));
      }
      contributors.removeIf(lower -> !lower.staysUnder(found));
      contributors.add(found);
      above |= found.isSameAs(own);
    }
    for (LayerEntry found : contributors) {
      List<Value> args = new ArrayList<>(merged.get(Shape.ARGS).items());
      merged = merged.mergedWith(found.entry());
      if (dialect.has(Dialect.Trait.JOINS_ARGS) && !args.isEmpty()) {
        args.addAll(found.entry().get(Shape.ARGS).items());
        merged = merged.with(Shape.ARGS, Value.array(args));
      }
    }
  }

  /** The entries that have a command of their own. */
  private List<LayerEntry> commands() {
    return contributors.stream().filter(found -> !dialect.words(found.entry()).isEmpty()).toList();
  }

  /** What goes wrong only because several entries are merged. */
  private @Nullable String clash() {
    List<LayerEntry> commands = dialect.has(Dialect.Trait.JOINS_ARGS) ? commands() : List.of();
    // One entry's command with the arguments of another is neither's server.
    for (int lower = 0; lower < commands.size() - 1; lower++) {
      if (dialect.words(commands.get(lower).entry()).size() > 1) {
        String both = commands.get(lower) + " and " + commands.get(commands.size() - 1);
        return cli.name() + " would make one command line of " + both;
      }
    }
    return new EntryFlaws(dialect, merged).fatal().map(this::describeFatal).orElse(null);
  }

  private boolean isAnotherServer(LayerEntry found) {
    return (found.standsBeside() || own.standsBeside()) && !launchesLikeOwn(found.entry());
  }

  private boolean launchesLikeOwn(Value entry) {
    return dialect.words(entry).equals(dialect.words(own.entry()))
        && dialect.url(entry).equals(dialect.url(own.entry()));
  }

  private void noteCopy(LayerEntry found) {
    if (!own.standsBeside()
        && found.closedGate() == null
        && EffectiveEntry.of(layers, List.of(found), found).runsOnceTrusted()) {
      notes.add(
          Finding.note(found + " runs as well; to switch that copy off, " + found.source().edit()));
    }
  }

  private String describeFatal(String flaw) {
    String merging =
        String.join(" with ", contributors.stream().map(LayerEntry::toString).toList());
    return cli.name() + " merges " + merging + ", and loads no config at all with " + flaw;
  }

  private void addShadow() {
    LayerEntry winner =
        dialect.launchKeys().stream()
            .flatMap(key -> supplierOf(key).stream())
            .filter(found -> !found.isSameAs(own))
            .findFirst()
            .orElse(contributors.get(contributors.size() - 1));
    if (winner.source() instanceof LayerSource.InPlugin plugin) {
      String message = "shadowed by " + winner + "; to switch that off, " + plugin.edit();
      obstacles.add(new Obstacle(Kind.SHADOWED, message, plugin.edit()));
      return;
    }
    Layering.Gate gate = winner.closedGate();
    boolean swappable =
        winner.source().isFile(layers.agent().config())
            && own.source().isFile(layers.agent().config());
    String message =
        "shadowed by " + winner + (gate == null ? "" : ", and nothing runs until " + gate.need());
    if (swappable) {
      obstacles.add(new Obstacle(Kind.OTHER_SCOPE, message, null));
    } else if (winner.isInProjectFile()) {
      String swapIt = "swap that entry with `mcpswap use-local --project-files`";
      block(Kind.PROJECT_FILE, message, swapIt + ", or remove " + winner);
    } else {
      block(Kind.SHADOWED, message, "remove " + winner);
    }
  }

  private void checkEntry() {
    Optional<String> switchedOffBy = dialect.switchedOffBy(merged);
    if (switchedOffBy.isPresent()) {
      LayerEntry by = supplierOf(switchedOffBy.get()).orElse(own);
      String setting = by.path().child(switchedOffBy.get()) + " in " + by.source();
      block(Kind.DISABLED, "disabled by " + setting, "remove " + setting);
    }
    Optional<String> flaw = new EntryFlaws(dialect, merged).skipped();
    if (flaw.isPresent() && switchedOffBy.isEmpty()) {
      String message = cli.name() + " skips " + own + ": it has " + flaw.get();
      block(Kind.INVALID, message, "correct " + own);
    }
    String server = own.path().last();
    if (!cli.launchRules().loads(server)) {
      String message = cli.name() + " will not load a server named \"" + server + "\"";
      block(Kind.INVALID, message, "use a name of letters, digits and hyphens (--server)");
    }
    Layering.Gate gate = own.closedGate();
    if (gate != null) {
      String advice =
          gate.openIf().isEmpty()
              ? "see to it that " + gate.need()
              : "start " + cli.name() + " there, and agree";
      block(Kind.UNAPPROVED, own + " does not run until " + gate.need(), advice);
    }
  }

  private void checkVetoes() {
    Layering.Gate trust = cli.layering().folderTrust();
    if (trust != null && !layers.isOpen(trust, own)) {
      awaitTrust(trust);
    }
    for (Condition veto : cli.layering().vetoes()) {
      layers
          .whereHolds(veto, own)
          .ifPresent(where -> block(Kind.DISABLED, "disabled by " + where, "edit " + where));
    }
  }

  private void noteMergedKeys() {
    for (LayerEntry other : contributors) {
      List<String> keys = new ArrayList<>();
      for (String key : other.entry().members().keySet()) {
        if (other.entry().get(key) instanceof Value.Table table) {
          table.members().keySet().stream()
              .map(inner -> KeyPath.of(key, inner))
              .filter(path -> supplies(other, path))
              .forEach(path -> keys.add(path.toString()));
        } else if (supplies(other, KeyPath.of(key))) {
          keys.add(key);
        }
      }
      if (!keys.isEmpty()) {
        notes.add(Finding.note("gets " + String.join(", ", keys) + " from " + other));
      }
    }
  }

  private void noteLimitsOfKnowledge() {

    if (!cli.layering().unknown().isEmpty()) {
      notes.add(
          Finding.unknown("layers", null, "not known to mcpswap: " + cli.layering().unknown()));
    }
    layers
        .unreadable()
        .forEach(
            error ->
                notes.add(
                    Finding.unknown(
                        Finding.UNREADABLE_LAYER,
                        null,
                        "not known to mcpswap: what this file adds: " + error)));
  }

  private boolean supplies(LayerEntry found, KeyPath key) {
    return found.entry().at(key).equals(merged.at(key))
        && !own.entry().at(key).equals(merged.at(key));
  }

  private Optional<LayerEntry> supplierOf(String key) {
    return contributors.stream()
        .filter(found -> found.entry().get(key).isPresent())
        .reduce((lower, higher) -> higher);
  }

  private void block(Kind kind, String message, String advice) {
    obstacles.add(new Obstacle(kind, message, Fix.advice(advice)));
  }

  private void awaitTrust(Layering.Gate gate) {
    block(
        Kind.UNTRUSTED,
        "it does not run until " + gate.need(),
        "start the agent in " + layers.folder() + ", and agree");
  }
}
