package dev.mcpswap.config.store;

import dev.mcpswap.config.ledger.AgentPath;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.plan.FormerSwap;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.core.Choices;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import dev.mcpswap.splice.json.Json;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes the state as the JSON of {@code state.json}, in the newest format of
 * src/schema/state.schema.json.
 */
final class StateEncoder {
  static final int VERSION = 3;

  private final Host host;

  /** The state is written once for each config, with one record changed and the others the same. */
  private IdentityHashMap<Record, String> texts = new IdentityHashMap<>();

  StateEncoder(Host host) {
    this.host = host;
  }

  String encode(State state) {
    IdentityHashMap<Record, String> known = texts;
    texts = new IdentityHashMap<>();
    return "{\"format\": "
        + VERSION
        + ", \"ledgers\": "
        + list(state.ledgers(), known, ledger -> Json.pretty(encode(ledger)))
        + ", \"former\": "
        + list(state.former(), known, former -> Json.compact(encode(former)))
        + "}\n";
  }

  private <T extends Record> String list(
      List<T> records, IdentityHashMap<Record, String> known, Function<T, String> encoder) {
    StringJoiner list = new StringJoiner(",\n", "[\n", "\n]").setEmptyValue("[]");
    for (T each : records) {
      String text = known.containsKey(each) ? known.get(each) : encoder.apply(each);
      texts.put(each, text);
      list.add(text);
    }
    return list.toString();
  }

  private Value encode(FormerSwap former) {
    return encode(former.ledger()).with("until", Value.of(former.until().getEpochSecond()));
  }

  /** A path below the home folder is kept relative to it, so that it moves with it. */
  private Value encode(AgentPath agent) {
    return Value.table()
        .with("cli", agent.cli())
        .with("path", host.abbreviate(agent.path()))
        .with("locked", Value.of(agent.locked()));
  }

  private Value encode(Ledger ledger) {
    return Value.table()
        .with("file", ledger.file().toString())
        .with("syntax", ledger.format().name().toLowerCase(Locale.ROOT))
        .with("baseline", ledger.baseline())
        .with("backup", ledger.backup())
        .with("clean", Value.strings(ledger.clean()))
        .with("created", array(ledger.created(), path -> Value.strings(path.keys())))
        .with("createdFolders", array(ledger.createdFolders(), StateEncoder::optional))
        .with("clientPaths", array(ledger.agentPaths().current(), this::encode))
        .with("formerPaths", array(ledger.agentPaths().former(), this::encode))
        .with("swaps", array(ledger.swaps(), StateEncoder::encodeSwap));
  }

  private static Value encodeSwap(Swap swap) {
    return Value.table()
        .with("cli", swap.slot().cli())
        .with("scope", swap.slot().scope().toString())
        .with("path", Value.strings(swap.slot().path().keys()))
        .with("since", Value.of(swap.since().getEpochSecond()))
        .with("owned", array(swap.owned().paths(), path -> Value.strings(path.keys())))
        .with("before", swap.before())
        .with("ours", array(swap.ours(), StateEncoder::encodeWritten))
        .with(KeyPath.of("undo", "written"), Value.of(swap.undo().written()))
        .with(KeyPath.of("undo", "original"), Value.of(swap.undo().original()));
  }

  private static Value encodeWritten(Swap.Written written) {
    Choices choices = written.origin().choices();
    Value command = choices.command().isEmpty() ? Value.ABSENT : Value.strings(choices.command());
    return Value.table()
        .with("fields", written.fields())
        .with("serverArguments", written.serverArguments())
        .with("broken", written.broken() ? Value.of(true) : Value.ABSENT)
        .with("repo", written.origin().repo().toString())
        .with("folder", optional(written.origin().folder()))
        .with("entry", optional(choices.entry()))
        .with("command", command)
        .with("javaHome", optional(choices.javaHome()))
        .with("build", optional(written.origin().build()))
        .with("artifact", optional(written.origin().artifact()))
        .with("watch", written.origin().watch())
        .mergedWith(encodeRevision(written.origin().revision()));
  }

  private static Value encodeRevision(Origin.@Nullable Revision revision) {
    if (revision == null) {
      return Value.ABSENT;
    }
    Value place =
        Value.table()
            .with("commit", revision.commit())
            .with("checkout", optional(revision.checkout()));
    if (revision instanceof Origin.PullRequest pr) {
      Value name =
          Value.table()
              .with("number", Value.of(pr.number()))
              .with("remote", pr.remote())
              .with("ref", pr.ref());
      return Value.table().with("pullRequest", name.mergedWith(place));
    }
    Origin.Ref ref = (Origin.Ref) revision;
    Value name = Value.table().with("name", ref.ref()).with("remote", optional(ref.remote()));
    return Value.table().with("ref", name.mergedWith(place));
  }

  private static <T> Value array(List<T> items, Function<T, Value> encoder) {
    return Value.array(items.stream().map(encoder).toList());
  }

  private static Value optional(@Nullable Object shown) {
    return shown == null ? Value.ABSENT : Value.of(shown.toString());
  }
}
