package dev.mcpswap.config.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.config.ledger.Digest;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.ledger.SwapStatus;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.Harmless;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.splice.Undo;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A swap that was reverted or replaced. An agent that still holds it in memory can save it back,
 * and this is what then leads to the original.
 *
 * <p>What the swap wrote may hold a secret, which is to leave with it. So each text that it wrote
 * is kept as a digest, which is enough to know it again.
 *
 * @param ledger has this one swap, and no backup
 * @param until when it is forgotten
 */
public record FormerSwap(Ledger ledger, Instant until) {
  private static final Duration KEPT_FOR = Duration.ofDays(30);

  /** Of {@code swap} in {@code from}, as it wrote {@code entry}. */
  static FormerSwap of(Ledger from, Swap swap, Value entry, Instant now) {
    Swap.Written written = swap.writtenAs(entry);
    Value fields = written.fields();
    Value digests = withTexts(fields, FormerSwap::digest);
    Swap.Written sealed =
        new Swap.Written(digests, Value.ABSENT, written.origin().withoutWords(), false);
    List<String> arguments = written.serverArguments().stringItems();
    boolean harmless =
        IntStream.range(0, arguments.size()).allMatch(at -> Harmless.isArgument(arguments, at));
    Undo undo = harmless && Redactor.maskEntry(fields).equals(fields) ? swap.undo() : Undo.NONE;
    Swap former =
        new Swap(swap.slot(), swap.owned(), swap.before(), List.of(sealed), undo, swap.since());
    Ledger ledger =
        Ledger.blank(from.file(), from.format())
            .withCreated(from.created())
            .withSurroundings(List.of(), from.agentPaths().current())
            .with(former);
    return new FormerSwap(ledger, now.plus(KEPT_FOR));
  }

  public KeyPath path() {
    return swap().slot().path();
  }

  boolean isAt(Path file, KeyPath path) {
    return ledger.file().equals(file) && path().equals(path);
  }

  boolean hasTheLaunchOf(FormerSwap other) {
    return swap().latest().fields().equals(other.swap().latest().fields());
  }

  /** The ledger of the swap, if {@code entry} is what it wrote. */
  public Optional<Ledger> inForce(Value entry) {
    Map<String, String> texts = new HashMap<>();
    var unused = withTexts(entry, text -> texts.computeIfAbsent(digest(text), any -> text));
    Swap.Written sealed = swap().latest();
    Value fields = withTexts(sealed.fields(), digest -> texts.getOrDefault(digest, digest));
    Swap swap = swap().withOnly(new Swap.Written(fields, Value.ABSENT, sealed.origin(), false));
    return swap.statusOf(entry) == SwapStatus.ACTIVE && !swap.owned().agree(entry, swap.before())
        ? Optional.of(ledger.with(swap))
        : Optional.empty();
  }

  private Swap swap() {
    return ledger.swaps().get(0);
  }

  /** Agents drop and add a default such as "stdio" when they save, so the type stays readable. */
  private static Value withTexts(Value value, UnaryOperator<String> change) {
    if (value instanceof Value.Text text) {
      return Value.of(change.apply(text.text()));
    }
    if (value instanceof Value.Array) {
      return Value.array(value.items().stream().map(item -> withTexts(item, change)).toList());
    }
    Value changed = value;
    for (String key : value.members().keySet()) {
      changed = key.equals("type") ? changed : changed.with(key, withTexts(value.get(key), change));
    }
    return changed;
  }

  private static String digest(String text) {
    return Digest.of(text.getBytes(UTF_8)).hex();
  }
}
