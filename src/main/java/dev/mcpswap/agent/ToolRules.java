package dev.mcpswap.agent;

import dev.mcpswap.core.Regex;
import java.util.Optional;
import java.util.Set;

/**
 * What an agent is known to refuse in a server's list of tools. It then loses that tool, or all.
 *
 * @param fields those that have to follow the specification, as a regular expression on paths such
 *     as {@code inputSchema.properties.*}
 * @param prefix what it puts before a tool's name, with {@link Condition#SERVER} for the server's
 * @param longestName the most characters that a name should have with that prefix
 * @param refreshLimit what it misses when a running server changes its tools; empty if nothing
 */
public record ToolRules(
    String fields, Set<Trait> traits, String prefix, int longestName, String refreshLimit) {
  /** For an agent that asks for the tools only when it connects. */
  public static final String LISTS_ONCE =
      "it lists tools only once, so it needs a reconnect to see a new tool or a changed definition";

  private static final String NOT_KNOWN =
      "whether it notices a new tool or a changed definition without a reconnect is not known";

  public static final ToolRules UNKNOWN = checking("");

  /** What it refuses besides a missing or wrong value. */
  public enum Trait {
    /** To the others, null means that an optional field was left out. */
    REJECTS_NULL,
    REJECTS_DUPLICATES,
    /**
     * Drops the server, and does not fall back, if its answer to {@code server/discover} lacks a
     * field.
     */
    REJECTS_FLAWED_DISCOVERY,
    /** Skips a tool with other than letters, digits, {@code _} and {@code -} in its name. */
    NEEDS_PLAIN_NAMES
  }

  public static ToolRules checking(String fields, Trait... traits) {
    return new ToolRules(fields, Set.of(traits), "", Integer.MAX_VALUE, NOT_KNOWN);
  }

  public static ToolRules checkingAllBut(String fields, Trait... traits) {
    return checking("(?!(?:" + fields + ")$).*", traits);
  }

  public ToolRules naming(String before, int longest) {
    return new ToolRules(fields, traits, before, longest, refreshLimit);
  }

  /** For an agent that lists the tools again when told to, and shows its model what it finds. */
  public ToolRules refreshing() {
    return refreshingBut("");
  }

  public ToolRules refreshingBut(String limit) {
    return new ToolRules(fields, traits, prefix, longestName, limit);
  }

  /** What the user should know of the agent if the server is watched. */
  public Optional<String> whenChanged() {
    return Optional.of(refreshLimit).filter(limit -> !limit.isEmpty());
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public boolean rejects(String field, boolean optionalNull) {
    return Regex.matches(field, fields) && (!optionalNull || has(Trait.REJECTS_NULL));
  }

  public String prefixFor(String server) {
    return prefix.replace(Condition.SERVER, server);
  }

  public boolean isTooLong(String server, String tool) {
    return prefixFor(server).length() + tool.length() > longestName;
  }
}
