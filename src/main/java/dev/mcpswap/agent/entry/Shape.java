package dev.mcpswap.agent.entry;

import dev.mcpswap.agent.Condition;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Where an entry keeps its launch.
 *
 * @param nest the key of a map that holds the launch, and then beats any beside it; empty if none
 * @param required what every entry needs besides; {@link Condition#SERVER} stands for its name
 * @param synonyms for the key of the command or the variables, another that counts where it is
 *     absent
 */
public record Shape(
    Form form,
    String commandKey,
    String envKey,
    String cwdKey,
    String nest,
    Value required,
    Map<String, String> synonyms) {
  public static final String ARGS = "args";
  public static final Shape PLAIN = of(Form.COMMAND_AND_ARGS);

  /** How the words of a command line are written. */
  public enum Form {
    COMMAND_AND_ARGS,
    /** All in one array. */
    ARRAY,
    /** A command without {@code args} is taken for a whole command line. */
    SPLIT_IF_ALONE,
    /** The command and {@code args} are joined, and run by a shell. */
    SHELL_LINE
  }

  public static Shape of(Form form) {
    return new Shape(form, "command", "env", "cwd", "", Value.ABSENT, Map.of());
  }

  public Shape withKeys(String command, String env, String cwd) {
    return new Shape(form, command, env, cwd, nest, required, synonyms);
  }

  public Shape nestedIn(String key) {
    return new Shape(form, commandKey, envKey, cwdKey, key, required, synonyms);
  }

  public Shape requiring(Value settings) {
    return new Shape(form, commandKey, envKey, cwdKey, nest, settings, synonyms);
  }

  public Shape withSynonym(String key, String other) {
    return new Shape(form, commandKey, envKey, cwdKey, nest, required, Map.of(key, other));
  }

  /** The key under which {@code entry} has, or would get, what {@code key} stands for. */
  public String spelled(String key, Value entry) {
    String other = synonyms.getOrDefault(key, key);
    return !launchIn(entry).get(key).isPresent() && launchIn(entry).get(other).isPresent()
        ? other
        : key;
  }

  /** The path from {@code entry} to the map that holds its launch, which is mostly itself. */
  public KeyPath launchPath(Value entry) {
    return !nest.isEmpty() && entry.get(nest) instanceof Value.Table
        ? KeyPath.of(nest)
        : KeyPath.ROOT;
  }

  public Value launchIn(Value entry) {
    return entry.at(launchPath(entry));
  }

  public List<String> commandKeys() {
    List<String> keys =
        Stream.of(commandKey, synonyms.getOrDefault(commandKey, commandKey), ARGS)
            .distinct()
            .toList();
    return form == Form.ARRAY ? List.of(commandKey) : keys;
  }

  /**
   * The required settings without which the agent passes over {@code entry}. Only its older
   * versions need the name repeated.
   */
  public List<String> neededBy(Value entry) {
    List<String> missing = missingFrom(entry);
    missing.removeIf(key -> required.get(key).equals(Value.of(Condition.SERVER)));
    return missing;
  }

  /** The required settings that {@code entry} lacks. */
  public List<String> missingFrom(Value entry) {
    List<String> missing = new ArrayList<>(required.members().keySet());
    missing.removeAll(entry.members().keySet());
    return missing;
  }

  /** {@code entry} with those filled in. */
  public Value completed(Value entry, String server) {
    Value result = entry;
    for (String key : missingFrom(entry)) {
      Value setting = required.get(key);
      result =
          result.with(key, setting.equals(Value.of(Condition.SERVER)) ? Value.of(server) : setting);
    }
    return result;
  }

  /** The command line of a launch, before any expansion; empty if it has none. */
  public List<Value.Text> words(Value launch) {
    List<Value.Text> written = new ArrayList<>();
    Value program = launch.get(spelled(commandKey, launch));
    List<Value> rest = program.items();
    if (program instanceof Value.Text command) {
      rest = launch.get(ARGS).items();
      if (form == Form.SPLIT_IF_ALONE && rest.isEmpty()) {
        return SplitCommand.words(command);
      }
      written.add(command);
    }
    for (Value word : rest) {
      written.add(asText(word));
    }
    return form == Form.SHELL_LINE ? ShellLine.words(written) : written;
  }

  /**
   * {@code launch} made to run {@code words}.
   *
   * @param alwaysArgs whether to write {@code args} even if there are none
   */
  public Value withWords(Value launch, List<Value.Text> words, boolean alwaysArgs) {
    if (launch.get(commandKey) instanceof Value.Table) {
      String lost = "`" + commandKey + "` is a map, whose arguments and env would be lost";
      String beside = "write them beside it, as `" + ARGS + "` and `" + envKey + "`";
      throw new Problem("the entry's " + lost + "; " + beside + ", with the program as a string");
    }
    if (form == Form.ARRAY) {
      return launch.with(commandKey, Value.array(words));
    }
    List<Value.Text> written = form == Form.SHELL_LINE ? ShellLine.spelling(words) : words;
    boolean wouldSplit = form == Form.SPLIT_IF_ALONE && written.size() == 1;
    Value result =
        launch.with(
            spelled(commandKey, launch),
            wouldSplit ? SplitCommand.quoted(written.get(0)) : written.get(0));
    return alwaysArgs || written.size() > 1 || launch.get(ARGS).isPresent()
        ? result.with(ARGS, Value.array(written.subList(1, written.size())))
        : result;
  }

  /** The members of a map, as the text that an agent makes of them. */
  public static Map<String, Value.Text> texts(Value map) {
    Map<String, Value.Text> texts = new LinkedHashMap<>();
    map.members().forEach((name, value) -> texts.put(name, asText(value)));
    return texts;
  }

  static Value.Text asText(Value value) {
    if (value instanceof Value.Text text) {
      return text;
    }
    return Value.of(value instanceof Value.Literal literal ? literal.spelling() : "");
  }
}
