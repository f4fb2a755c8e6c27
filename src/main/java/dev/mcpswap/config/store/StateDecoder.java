package dev.mcpswap.config.store;

import dev.mcpswap.config.ledger.AgentPath;
import dev.mcpswap.config.ledger.AgentPaths;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.OwnedFields;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.plan.FormerSwap;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.core.Choices;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Scope;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import dev.mcpswap.splice.Undo;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the JSON of {@code state.json}, in every format of src/schema/state.schema.json. */
record StateDecoder(Host host) {
  State decode(Value state) {
    long version = number(state, "format");
    if (version < 1 || version > StateEncoder.VERSION) {
      String origin = version > StateEncoder.VERSION ? ", from a newer mcpswap" : "";
      throw new Problem("it is of format " + version + origin);
    }
    try {
      return new State(
          list(state, "ledgers", each -> ledger(version == 1 ? upgraded(each) : each)),
          version < 3 ? List.of() : list(state, "former", this::former));
    } catch (IllegalArgumentException e) {
      throw new Problem("it holds a value that makes no sense", e);
    }
  }

  /**
   * Format 1 knew an agent's own path only by the lock beside it. The others are looked up anew.
   */
  private static Value upgraded(Value ledger) {
    List<Value> paths = new ArrayList<>();
    if (ledger.get("agentLock").isPresent() && !ledger.get("swaps").items().isEmpty()) {
      String lock = text(ledger, "agentLock");
      check(lock.endsWith(AgentPath.LOCK_ENDING), "agentLock");
      Value cli = ledger.get("swaps").items().get(0).get("cli");
      String path = lock.substring(0, lock.lastIndexOf(AgentPath.LOCK_ENDING));
      paths.add(Value.table().with("cli", cli).with("path", path).with("locked", Value.of(true)));
    }
    return ledger
        .with("clientPaths", Value.array(paths))
        .with("formerPaths", Value.array(List.of()));
  }

  private FormerSwap former(Value former) {
    check(former.get("swaps").items().size() == 1, "swaps");
    return new FormerSwap(ledger(former), Instant.ofEpochSecond(number(former, "until")));
  }

  private AgentPath agentPath(Value agent) {
    String written = text(agent, "path");
    String cli = text(agent, "cli");
    boolean inHome = written.startsWith("~/") || written.startsWith("~\\");
    Path path = inHome ? host.home().resolve(written.substring(2)) : path(agent, "path");
    return new AgentPath(cli, path, agent.get("locked").is(true));
  }

  private Ledger ledger(Value ledger) {
    String baseline = text(ledger, "baseline");
    boolean noFile = baseline.equals(ConfigSnapshot.NO_FILE);
    check(noFile || Regex.matches(baseline, "[0-9a-f]{64}"), "baseline");
    String backup = text(ledger, "backup");
    check((noFile && backup.isEmpty()) || Regex.matches(backup, "[\\w.-]+\\.bak"), "backup");
    return new Ledger(
        path(ledger, "file"),
        Format.valueOf(text(ledger, "syntax").toUpperCase(Locale.ROOT)),
        baseline,
        backup,
        list(ledger, "clean", digest -> digest.string().orElse("")),
        list(ledger, "created", StateDecoder::keyPath),
        list(ledger, "createdFolders", folder -> asPath(folder.string().orElse(""))),
        new AgentPaths(
            list(ledger, "clientPaths", this::agentPath),
            list(ledger, "formerPaths", this::agentPath)),
        list(ledger, "swaps", this::swap));
  }

  private Swap swap(Value swap) {
    check(!swap.get("ours").items().isEmpty(), "ours");
    check(swap.get("before").or(Value.table()) instanceof Value.Table, "before");
    String cli = text(swap, "cli");
    Scope scope = Scope.valueOf(text(swap, "scope").toUpperCase(Locale.ROOT));
    return new Swap(
        new Slot(cli, scope, keyPath(swap.get("path"))),
        new OwnedFields(list(swap, "owned", StateDecoder::keyPath)),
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
            new Choices(
                written.get("entry").string().orElse(null),
                written.get("command").stringItems(),
                optionalPath(written, "javaHome")),
            optionalPath(written, "artifact"),
            written.get("build").string().orElse(null),
            revision(written),
            written.get("watch"));
    boolean broken = written.get("broken").is(true);
    return new Swap.Written(written.get("fields"), written.get("serverArguments"), origin, broken);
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
    if (!ref.isPresent()) {
      return null;
    }
    String remote = ref.get("remote").string().orElse(null);
    return new Origin.Ref(text(ref, "name"), remote, text(ref, "commit"), path(ref, "checkout"));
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
    Path path = asPath(text(table, key));
    check(path.isAbsolute(), key);
    return path;
  }

  private Path asPath(String text) {
    return host.cwdOrRoot().getFileSystem().getPath(text);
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
