package dev.mcpswap.agent;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How an agent starts a server.
 *
 * @param names the names under which it loads one, as a regular expression
 * @param variables where the agent gets its own, from the lowest source to the highest
 */
public record LaunchRules(
    Expansion expansion,
    List<VariableSource> variables,
    Inheritance inheritance,
    StartFolder startFolder,
    String names,
    FirstRequest firstRequest,
    @Nullable StartupLimit limit,
    ToolRules tools) {

  /** Where a server starts unless its entry says otherwise. */
  public enum StartFolder {
    /** Wherever the agent was started. */
    AGENTS,
    /** That of the file which holds the entry. */
    CONFIGS,
    /** The home folder; for a project's entry, the agent's. */
    HOME,
    ROOT
  }

  /** The protocol generation that an agent tries first. */
  public enum FirstRequest {
    /** Tries {@code server/discover}, then {@code initialize}: speaks both generations. */
    DISCOVER,
    /** Knows only {@code initialize}. */
    INITIALIZE,
    UNKNOWN
  }

  /**
   * Which variables a server gets. Names and values are given as regular expressions.
   *
   * @param names those of the agent's own variables that it passes on
   * @param secretValues keeps a variable back whatever its name, if found in its value
   * @param listKey the key under which an entry names further variables to pass on
   * @param ignored the names that an entry's own env cannot set
   * @param folderVariable what the agent sets to its folder; empty if nothing
   */
  public record Inheritance(
      String names, String secretValues, String listKey, String ignored, String folderVariable) {
    private static final String NOTHING = "(?!)";
    public static final Inheritance ALL = of("(?s).*");

    /** What the protocol's own libraries pass on unless they are told otherwise. */
    public static final Inheritance FEW = of("HOME|LOGNAME|PATH|SHELL|TERM|USER");

    public static Inheritance of(String names) {
      return new Inheritance(names, NOTHING, "", NOTHING, "");
    }

    public Inheritance unlessValueHas(String secrets) {
      return new Inheritance(names, secrets, listKey, ignored, folderVariable);
    }

    public Inheritance andListedUnder(String key) {
      return new Inheritance(names, secretValues, key, ignored, folderVariable);
    }

    public Inheritance ignoringInEntries(String variables) {
      return new Inheritance(names, secretValues, listKey, variables, folderVariable);
    }

    public Inheritance withFolderIn(String variable) {
      return new Inheritance(names, secretValues, listKey, ignored, variable);
    }

    public Map<String, String> passedOn(Map<String, String> agent, Value entry) {
      Set<String> listed = listedIn(entry);
      Map<String, String> passed = new TreeMap<>(agent);
      passed.keySet().removeIf(name -> !listed.contains(name) && !Regex.matches(name, names));
      passed.values().removeIf(value -> Regex.of(secretValues).matcher(value).find());
      return passed;
    }

    /** The variables that the entry asks for by name. */
    public Set<String> listedIn(Value entry) {
      Set<String> listed = new HashSet<>();
      for (Value item : entry.get(listKey).items()) {
        item.get("name").or(item).string().ifPresent(listed::add);
      }
      return listed;
    }

    public boolean ignores(String name) {
      return Regex.matches(name, ignored);
    }

    /** What the agent adds of its own. */
    public Map<String, String> supplied(Path workspace) {
      return folderVariable.isEmpty() ? Map.of() : Map.of(folderVariable, workspace.toString());
    }
  }

  /**
   * How long an agent waits for a server to start.
   *
   * @param setting what changes that: a key of the entry, or a variable of the agent's
   */
  public record StartupLimit(int seconds, String setting, ChronoUnit unit, boolean isVariable) {
    public static StartupLimit key(int seconds, String key, ChronoUnit unit) {
      return new StartupLimit(seconds, key, unit, false);
    }

    public static StartupLimit variable(int seconds, String name, ChronoUnit unit) {
      return new StartupLimit(seconds, name, unit, true);
    }

    public Duration of(Value entry, Map<String, String> agent) {
      String number =
          isVariable
              ? agent.getOrDefault(setting, "")
              : entry.get(setting) instanceof Value.Literal given ? given.spelling() : "";
      return number.matches("\\d{1,9}(\\.\\d+)?")
          ? Duration.ofMillis((long) (Double.parseDouble(number) * unit.getDuration().toMillis()))
          : Duration.ofSeconds(seconds);
    }

    public String advice() {
      return "raise "
          + setting
          + (unit == ChronoUnit.MILLIS ? " (milliseconds)" : " (seconds)")
          + (isVariable ? " in the agent's environment" : " in the entry");
    }
  }

  public LaunchRules withVariables(List<VariableSource> others) {
    return new LaunchRules(
        expansion, others, inheritance, startFolder, names, firstRequest, limit, tools);
  }

  public boolean loads(String server) {
    return server.matches("(?s)" + names);
  }
}
