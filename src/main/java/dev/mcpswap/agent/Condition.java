package dev.mcpswap.agent;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A test on one setting of an agent. The path may hold the placeholders below as keys. Where the
 * place has several files, their lists are joined, and of other values the highest counts.
 */
public record Condition(Place place, Format format, KeyPath path, Test test) {
  /** The main working tree's root. */
  public static final String PROJECT = "<project>";

  /** The agent's folder, else the root of its repository. */
  public static final String FOLDER = "<folder>";

  /** The agent's folder, else the nearest parent that has a setting. */
  public static final String FOLDER_OR_PARENT = "<folder or parent>";

  public static final String SERVER = "<server>";
  public static final String LOWERCASE_SERVER = "<lowercase server>";

  /** The plugin that brings the entry. */
  public static final String PLUGIN = "<plugin>";

  /**
   * What a condition is asked about.
   *
   * @param plugin empty if the entry is not a plugin's
   */
  public record Context(String server, String plugin, List<String> words, Path folder) {}

  /** What the setting has to be. */
  public enum Test {
    IS_SET,
    IS_TRUE,
    IS_FALSE,
    IS_TRUSTED,
    IS_APPROVED,
    IS_ALWAYS,
    /** True, or a list that has {@code mcp}. */
    COVERS_MCP,
    LISTS_SERVER,
    /** The list may hold {@code *} and {@code ?}. */
    MATCHES_SERVER,
    OMITS_SERVER,
    LISTS_FOLDER_OR_PARENT,
    /** A map from folders to {@code TRUST_FOLDER}, {@code TRUST_PARENT} or {@code DO_NOT_TRUST}. */
    TRUSTS_FOLDER,
    /** Patterns for folders, of which the last that matches starts with {@code !}. */
    EXCLUDES_FOLDER,
    /** A map from the only names that may run to the {@code identity} that each must have. */
    LACKS_IDENTITY,
    /** A list of {@code serverName} and {@code serverCommand} rules, of which one matches. */
    RULES_DENY,
    /** A list of {@code serverName} rules, of which one has the name and {@code allow}. */
    RULES_APPROVE,
    /**
     * The rules of {@link #RULES_DENY} as an allow list. Once one names a command, names no longer
     * suffice.
     */
    RULES_DO_NOT_ALLOW,
    /** A whole file whose allow list says that no other file may add to it. */
    SOLE_RULES_DO_NOT_ALLOW
  }

  public static Condition json(Place place, Test test, String... path) {
    return new Condition(place, Format.JSONC, KeyPath.of(path), test);
  }

  public static Condition toml(Place place, Test test, String... path) {
    return new Condition(place, Format.TOML, KeyPath.of(path), test);
  }

  public boolean holds(Value setting, Context context) {
    List<String> list = setting.stringItems();
    Value name = Value.of(context.server());
    Value command = Value.strings(context.words());
    return switch (test) {
      case IS_SET -> setting.isPresent();
      case IS_TRUE -> setting.is(true);
      case IS_FALSE -> setting.is(false);
      case IS_TRUSTED -> setting.equals(Value.of("trusted"));
      case IS_APPROVED -> setting.equals(Value.of("approved"));
      case IS_ALWAYS -> setting.equals(Value.of("always"));
      case COVERS_MCP -> setting.is(true) || list.contains("mcp");
      case LISTS_SERVER -> list.contains(context.server());
      case MATCHES_SERVER -> list.stream().anyMatch(glob -> matches(glob, context.server()));
      case OMITS_SERVER ->
          !list.isEmpty() && list.stream().noneMatch(glob -> matches(glob, context.server()));
      case LISTS_FOLDER_OR_PARENT -> list.stream().anyMatch(each -> isIn(context.folder(), each));
      case TRUSTS_FOLDER -> trusts(setting, context.folder());
      case EXCLUDES_FOLDER -> excludes(list, context.folder());
      case LACKS_IDENTITY -> !fits(setting.get(context.server()).get("identity"), context.words());
      case RULES_DENY ->
          rules(setting, "serverName").contains(name)
              || rules(setting, "serverCommand").contains(command);
      case RULES_APPROVE ->
          setting.items().stream()
              .anyMatch(rule -> rule.get("serverName").equals(name) && rule.get("allow").is(true));
      case RULES_DO_NOT_ALLOW -> !allows(setting, context);
      case SOLE_RULES_DO_NOT_ALLOW ->
          setting.get("allowManagedMcpServersOnly").is(true)
              && !allows(setting.get("allowedMcpServers"), context);
    };
  }

  private static boolean excludes(List<String> patterns, Path folder) {
    String path = PathText.of(folder) + "/";
    boolean excluded = false;
    for (String pattern : patterns) {
      if (matches(pattern.replaceFirst("^!", ""), path)) {
        excluded = pattern.startsWith("!");
      }
    }
    return excluded;
  }

  /** Patterns for the arguments and for the URL are not evaluated. */
  private static boolean fits(Value identity, List<String> words) {
    Value command = identity.get("command");
    return words.isEmpty()
        ? identity.get("url").isPresent()
        : command.get("executable").or(command).equals(Value.of(words.get(0)));
  }

  private static boolean allows(Value setting, Context context) {
    if (!(setting instanceof Value.Array)) {
      return true;
    }
    boolean remote = context.words().isEmpty();
    List<Value> specific = rules(setting, remote ? "serverUrl" : "serverCommand");
    if (specific.isEmpty()) {
      return rules(setting, "serverName").contains(Value.of(context.server()));
    }
    // URL patterns are not evaluated.
    return remote || specific.contains(Value.strings(context.words()));
  }

  private static List<Value> rules(Value setting, String kind) {
    return setting.items().stream().map(rule -> rule.get(kind)).filter(Value::isPresent).toList();
  }

  /** The longest path that applies decides. */
  private static boolean trusts(Value setting, Path folder) {
    String deciding = "";
    boolean trusted = false;
    for (Map.Entry<String, Value> rule : setting.members().entrySet()) {
      String level = rule.getValue().string().orElse("");
      String path = rule.getKey();
      String covered =
          level.equals("TRUST_PARENT") ? PathText.of(path).replaceFirst("/[^/]*$", "") : path;
      if (isIn(folder, covered) && path.length() > deciding.length()) {
        deciding = path;
        trusted = level.startsWith("TRUST_");
      }
    }
    return trusted;
  }

  private static boolean isIn(Path folder, String parent) {
    String start = parent.endsWith("/") ? PathText.of(parent) : PathText.of(parent) + "/";
    return (PathText.of(folder) + "/")
        .regionMatches(PathText.hasDrive(start), 0, start, 0, start.length());
  }

  private static boolean matches(String glob, String name) {
    return name.matches(Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"));
  }
}
