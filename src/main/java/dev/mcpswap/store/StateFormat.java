package dev.mcpswap.store;

import dev.mcpswap.host.Host;
import dev.mcpswap.model.Format;
import dev.mcpswap.model.KeyPath;
import dev.mcpswap.model.Origin;
import dev.mcpswap.model.Problem;
import dev.mcpswap.model.Regex;
import dev.mcpswap.model.Scope;
import dev.mcpswap.model.Value;
import dev.mcpswap.plan.ClientPath;
import dev.mcpswap.plan.ClientPaths;
import dev.mcpswap.plan.ConfigSnapshot;
import dev.mcpswap.plan.Ledger;
import dev.mcpswap.plan.OwnedFields;
import dev.mcpswap.plan.Slot;
import dev.mcpswap.plan.State;
import dev.mcpswap.plan.Swap;
import dev.mcpswap.splice.Undo;
import dev.mcpswap.splice.json.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The state to and from the JSON of {@code state.json}, as docs/state-format.md describes it. Reads
 * every released format, and writes the newest.
 */
final class StateFormat {
  static final int VERSION = 2;

  private final Host host;

  /** The state is written once for each config, with one ledger changed and the others the same. */
  private final IdentityHashMap<Ledger, String> texts = new IdentityHashMap<>();

  StateFormat(Host host) {
    this.host = host;
  }

  String encode(State state) {
    IdentityHashMap<Ledger, String> known = new IdentityHashMap<>(texts);
    texts.clear();
    StringJoiner ledgers =
        new StringJoiner(",\n", "{\"format\": " + VERSION + ", \"ledgers\": [\n", "\n]}\n");
    for (Ledger ledger : state.ledgers()) {
      String text = known.containsKey(ledger) ? known.get(ledger) : Json.pretty(encode(ledger));
      texts.put(ledger, text);
      ledgers.add(text);
    }
    return ledgers.toString();
  }

  /** A path below the home folder is kept relative to it, so that it moves with it. */
  private Value encode(ClientPath client) {
    return Value.table()
        .with("cli", client.cli())
        .with("path", host.abbreviate(client.path()))
        .with("locked", Value.of(client.locked()));
  }

  private Value encode(Ledger ledger) {
    return Value.table()
        .with("file", ledger.file().toString())
        .with("syntax", ledger.format().name().toLowerCase(Locale.ROOT))
        .with("baseline", ledger.baseline())
        .with("backup", ledger.backup())
        .with("clean", Value.strings(ledger.clean()))
        .with("created", array(ledger.created(), path -> Value.strings(path.keys())))
        .with("createdFolders", array(ledger.createdFolders(), StateFormat::optional))
        .with("clientPaths", array(ledger.clientPaths().current(), this::encode))
        .with("formerPaths", array(ledger.clientPaths().former(), this::encode))
        .with("swaps", array(ledger.swaps(), StateFormat::encodeSwap));
  }

  private static Value encodeSwap(Swap swap) {
    return Value.table()
        .with("cli", swap.slot().cli())
        .with("scope", swap.slot().scope().toString())
        .with("path", Value.strings(swap.slot().path().keys()))
        .with("since", Value.of(swap.since().getEpochSecond()))
        .with("owned", array(swap.owned().paths(), path -> Value.strings(path.keys())))
        .with("before", swap.before())
        .with("ours", array(swap.ours(), StateFormat::encodeWritten))
        .with(KeyPath.of("undo", "written"), Value.of(swap.undo().written()))
        .with(KeyPath.of("undo", "original"), Value.of(swap.undo().original()));
  }

  private static Value encodeWritten(Swap.Written written) {
    return Value.table()
        .with("fields", written.fields())
        .with("serverArguments", written.serverArguments())
        .with("broken", written.broken() ? Value.of(true) : Value.ABSENT)
        .with("repo", written.origin().repo().toString())
        .with("folder", optional(written.origin().folder()))
        .with("entry", optional(written.origin().entry()))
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

  State decode(Value state) {
    long version = number(state, "format");
    if (version < 1 || version > VERSION) {
      throw new Problem(
          "it is of format " + version + (version > VERSION ? ", from a newer mcpswap" : ""));
    }
    try {
      return new State(
          list(state, "ledgers", each -> ledger(version == 1 ? upgraded(each) : each)));
    } catch (IllegalArgumentException e) {
      throw new Problem("it holds a value that makes no sense", e);
    }
  }

  /** Format 1 knew a CLI's own path only by the lock beside it. The others are looked up anew. */
  private static Value upgraded(Value ledger) {
    List<Value> paths = new ArrayList<>();
    if (ledger.get("agentLock").isPresent() && !ledger.get("swaps").items().isEmpty()) {
      String lock = text(ledger, "agentLock");
      check(lock.endsWith(ClientPath.LOCK_ENDING), "agentLock");
      paths.add(
          Value.table()
              .with("cli", ledger.get("swaps").items().get(0).get("cli"))
              .with("path", lock.substring(0, lock.lastIndexOf(ClientPath.LOCK_ENDING)))
              .with("locked", Value.of(true)));
    }
    return ledger
        .with("clientPaths", Value.array(paths))
        .with("formerPaths", Value.array(List.of()));
  }

  private ClientPath clientPath(Value client) {
    String path = text(client, "path");
    return new ClientPath(
        text(client, "cli"),
        path.startsWith("~/") || path.startsWith("~\\")
            ? host.home().resolve(path.substring(2))
            : path(client, "path"),
        client.get("locked").is(true));
  }

  private Ledger ledger(Value ledger) {
    String baseline = text(ledger, "baseline");
    check(baseline.equals(ConfigSnapshot.NO_FILE) || baseline.matches("[0-9a-f]{64}"), "baseline");
    String backup = text(ledger, "backup");
    check(
        baseline.equals(ConfigSnapshot.NO_FILE)
            ? backup.isEmpty()
            : backup.matches("[\\w.-]+\\.bak"),
        "backup");
    return new Ledger(
        path(ledger, "file"),
        Format.valueOf(text(ledger, "syntax").toUpperCase(Locale.ROOT)),
        baseline,
        backup,
        list(ledger, "clean", digest -> digest.string().orElse("")),
        list(ledger, "created", StateFormat::keyPath),
        list(
            ledger,
            "createdFolders",
            folder -> host.cwdOrRoot().getFileSystem().getPath(folder.string().orElse(""))),
        new ClientPaths(
            list(ledger, "clientPaths", this::clientPath),
            list(ledger, "formerPaths", this::clientPath)),
        list(ledger, "swaps", this::swap));
  }

  private Swap swap(Value swap) {
    check(!swap.get("ours").items().isEmpty(), "ours");
    check(swap.get("before").or(Value.table()) instanceof Value.Table, "before");
    return new Swap(
        new Slot(
            text(swap, "cli"),
            Scope.valueOf(text(swap, "scope").toUpperCase(Locale.ROOT)),
            keyPath(swap.get("path"))),
        new OwnedFields(list(swap, "owned", StateFormat::keyPath)),
        swap.get("before"),
        list(swap, "ours", this::written),
        new Undo(text(swap.get("undo"), "written"), text(swap.get("undo"), "original")),
        Instant.ofEpochSecond(number(swap, "since")));
  }

  private Swap.Written written(Value written) {
    check(written.get("fields") instanceof Value.Table, "fields");
    Origin origin =
        new Origin(
            path(written, "repo"),
            optionalPath(written, "folder"),
            written.get("entry").string().orElse(null),
            optionalPath(written, "artifact"),
            revision(written),
            written.get("watch"));
    return new Swap.Written(
        written.get("fields"),
        written.get("serverArguments"),
        origin,
        written.get("broken").is(true));
  }

  private Origin.@Nullable Revision revision(Value written) {
    if (written.get("pullRequest").isPresent()) {
      Value pr = written.get("pullRequest");
      return new Origin.PullRequest(
          (int) number(pr, "number"),
          text(pr, "remote"),
          text(pr, "ref"),
          text(pr, "commit"),
          optionalPath(pr, "checkout"));
    }
    Value ref = written.get("ref");
    return ref.isPresent()
        ? new Origin.Ref(
            text(ref, "name"),
            ref.get("remote").string().orElse(null),
            text(ref, "commit"),
            path(ref, "checkout"))
        : null;
  }

  private static <T> Value array(List<T> items, Function<T, Value> encoder) {
    return Value.array(items.stream().map(encoder).toList());
  }

  private static Value optional(@Nullable Object shown) {
    return shown == null ? Value.ABSENT : Value.of(shown.toString());
  }

  private static <T> List<T> list(Value table, String key, Function<Value, T> decoder) {
    check(table.get(key) instanceof Value.Array, key);
    return table.get(key).items().stream().map(decoder).toList();
  }

  private static KeyPath keyPath(Value keys) {
    check(!keys.items().isEmpty() && keys.stringItems().size() == keys.items().size(), "path");
    return new KeyPath(keys.stringItems());
  }

  private static String text(Value table, String key) {
    check(table.get(key) instanceof Value.Text, key);
    return table.get(key).string().orElseThrow();
  }

  private Path path(Value table, String key) {
    Path path = host.cwdOrRoot().getFileSystem().getPath(text(table, key));
    check(path.isAbsolute(), key);
    return path;
  }

  private @Nullable Path optionalPath(Value table, String key) {
    return table.get(key).isPresent() ? path(table, key) : null;
  }

  private static long number(Value table, String key) {
    String spelling = table.get(key) instanceof Value.Literal literal ? literal.spelling() : "";
    check(Regex.matches(spelling, "\\d{1,12}"), key);
    return Long.parseLong(spelling);
  }

  private static void check(boolean fine, String key) {
    if (!fine) {
      throw new Problem("its `" + key + "` is missing or malformed");
    }
  }
}
