package dev.mcpswap.server.compare;

import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.server.probe.Handshake;
import dev.mcpswap.server.probe.Offering;
import dev.mcpswap.server.probe.Probe;
import dev.mcpswap.server.probe.ToolInput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * How one tool, prompt or resource differs between two servers.
 *
 * @param breaking whether a call that was valid can now be refused, or a promised result is gone
 */
public record Difference(String name, Change change, List<String> details, boolean breaking) {
  static final String BREAKING = " (breaking)";

  /** Seen from the first server. */
  public enum Change {
    ADDED,
    REMOVED,
    CHANGED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * The differences in one kind of offering, by name. The order of keys and lists does not count.
   */
  public static List<Difference> between(
      Probe.Answered before, Probe.Answered after, Offering kind, KnownSecrets secrets) {
    Map<String, Value> old = byName(before, kind);
    Map<String, Value> now = byName(after, kind);
    Set<String> names = new TreeSet<>(old.keySet());
    names.addAll(now.keySet());
    List<Difference> differences = new ArrayList<>();
    for (String name : names) {
      Value was = old.getOrDefault(name, Value.ABSENT);
      Value is = now.getOrDefault(name, Value.ABSENT);
      String shown = secrets.scrubAnswer(name);
      if (!is.isPresent()) {
        differences.add(new Difference(shown, Change.REMOVED, List.of(), true));
      } else if (!was.isPresent()) {
        differences.add(
            new Difference(
                shown, Change.ADDED, about(is).stream().map(secrets::scrubAnswer).toList(), false));
      } else if (!was.equals(is)) {
        Changes findings = ItemComparison.of(was, is, secrets);
        List<String> details = findings.lines();
        if (!details.isEmpty()) {
          differences.add(new Difference(shown, Change.CHANGED, details, findings.breaking()));
        }
      }
    }
    return differences;
  }

  /** Whether one of the {@link #details} says that it is. */
  public static boolean isBreaking(String detail) {
    return detail.endsWith(BREAKING);
  }

  /** Most agents speak only the older generation, so a server that drops it shuts them out. */
  public static List<Difference> ofProtocol(Handshake before, Handshake after) {
    String detail =
        after.modern()
            ? "the server no longer accepts initialize, with which most agents connect" + BREAKING
            : "the server now accepts initialize, with which most agents connect";
    return before.modern() == after.modern()
        ? List.of()
        : List.of(new Difference("protocol", Change.CHANGED, List.of(detail), after.modern()));
  }

  private static List<String> about(Value added) {
    List<String> lines = new ArrayList<>(added.get("description").string().stream().toList());
    for (ToolInput input : ToolInput.allOf(added)) {
      lines.add(
          "input " + input.name() + ": " + input.type() + (input.required() ? ", required" : ""));
    }
    return lines;
  }

  private static Map<String, Value> byName(Probe.Answered server, Offering kind) {
    Map<String, Value> items = new HashMap<>();
    for (Value item : server.offered(kind)) {
      items.put(item.get(kind.identity()).string().orElse(""), item);
    }
    return items;
  }
}
