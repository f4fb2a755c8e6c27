package dev.mcpswap.agent;

import dev.mcpswap.agent.entry.RemoteShape;
import dev.mcpswap.agent.entry.Shape;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.Bridge;
import dev.mcpswap.core.cmdline.RelayCall;
import dev.mcpswap.core.secrets.Redactor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * How an agent reads and writes a server's entry.
 *
 * @param localTypes the values of {@code type} that start a process; the first is the one to write
 * @param switches settings that turn the entry off, with the value that does so
 */
public record Dialect(
    Shape shape,
    List<String> localTypes,
    RemoteShape remote,
    Map<String, Boolean> switches,
    Set<Trait> traits) {

  private static final String TYPE = "type";

  /**
   * Further habits. What an agent <em>needs</em> costs the entry; what it <em>rejects</em>, the
   * whole config.
   */
  public enum Trait {
    /** Its own entries state their {@code type}, so new ones do too. */
    WRITES_TYPE,
    NEEDS_TYPE,
    NEEDS_TYPE_FOR_URL,
    /** Unless the entry has {@code enabled}. */
    REJECTS_MISSING_TYPE,
    /** A remote {@code type} with a URL beats a {@code command}. */
    TYPE_DECIDES,
    /** A swap gives an entry {@code args}, even if there are none. */
    WRITES_ARGS,
    NEEDS_ARGS,
    REJECTS_MISSING_ARGS,
    /** Where it merges entries, their {@code args} add up. */
    JOINS_ARGS,
    REJECTS_DISABLED_KEY,
    /** Rejects a key of the other transport, and a value of the wrong type. */
    STRICT,
    /** Rejects a value of the wrong type beside a {@code command}. */
    STRICT_TYPES,
    /** Loses a server that has a number among its variables. */
    NEEDS_STRING_ENV,
    /** Loses a server whose command, arguments, map of variables or switch has the wrong type. */
    NEEDS_VALID_TYPES,
    /** Takes further variables from the file that {@code envFile} names. */
    USES_ENV_FILE,
    /** On macOS, its servers get the short PATH of an app that is started from the Dock. */
    GETS_DOCK_PATH,
    USES_CWD
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  public String envKey() {
    return shape.envKey();
  }

  public KeyPath envPath(Value entry) {
    return shape.launchPath(entry).child(shape.spelled(shape.envKey(), entry));
  }

  public KeyPath cwdPath(Value entry) {
    return shape.launchPath(entry).child(shape.cwdKey());
  }

  /** The keys that mcpswap owns in any launch that it swaps. */
  public List<String> launchKeys() {
    List<String> keys = new ArrayList<>(List.of(typeKey()));
    keys.addAll(shape.commandKeys());
    keys.addAll(remote.keys());
    return keys;
  }

  /** The keys that have to go when the entry gets a URL, besides its command line. */
  public List<String> processKeys() {
    return has(Trait.STRICT) ? List.of(Shape.ARGS, "env", "env_vars", "cwd") : List.of();
  }

  /** The keys in {@code entry} that say what is sent to a remote server, or are named as if so. */
  public List<String> credentialKeys(Value entry) {
    Value all = entry.mergedWith(shape.launchIn(entry));
    return all.members().keySet().stream()
        .filter(key -> remote.isCredential(key, all.get(key)))
        .toList();
  }

  /** The entry's command line, before any expansion; empty if it has none. */
  public List<Value.Text> words(Value entry) {
    return shape.words(shape.launchIn(entry));
  }

  /** The same as plain strings, and without mcpswap's own relay. */
  public List<String> commandLine(Value entry) {
    return Value.array(RelayCall.without(words(entry))).stringItems();
  }

  public Map<String, Value.Text> env(Value entry) {
    return Shape.texts(entry.at(envPath(entry)));
  }

  /** The entry's working folder as it is written, whether or not the agent heeds it. */
  public Value cwd(Value entry) {
    return entry.at(cwdPath(entry));
  }

  /** The URL that the agent connects to, if it does that instead of starting a command. */
  public Optional<Value.Text> url(Value entry) {
    Value launch = shape.launchIn(entry);
    String type = launch.get(remote.typeKey()).string().orElse(localTypes.get(0));
    boolean isRemote =
        words(entry).isEmpty() || (has(Trait.TYPE_DECIDES) && !localTypes.contains(type));
    return remote.urlIn(launch, !isRemote);
  }

  /** The bridge of an entry that starts mcpswap's relay for a server that speaks HTTP. */
  public Optional<Bridge> bridge(Value entry) {
    return RelayCall.bridgeIn(Value.array(words(entry)).stringItems());
  }

  /**
   * The URL of a server that the entry does not start, whether the agent contacts it or a relay.
   */
  public Optional<String> serverUrl(Value entry) {
    return url(entry)
        .map(Value.Text::text)
        .or(() -> bridge(entry).filter(bridge -> bridge.folder() == null).map(Bridge::url));
  }

  /** The entry's URL or command line on one line, safe to show. */
  public String describe(Value entry) {
    return serverUrl(entry)
        .map(Redactor::maskText)
        .orElseGet(() -> Shell.join(Redactor.maskWords(commandLine(entry))));
  }

  public boolean hasLaunch(Value entry) {
    return !words(entry).isEmpty() || url(entry).isPresent();
  }

  /** A remote entry's headers, with those that it takes from the agent's variables. */
  public Map<String, Value.Text> headers(
      Value entry, Function<String, Optional<String>> variables) {
    return remote.headers(shape.launchIn(entry), variables);
  }

  /** The setting by which the entry turns itself off. */
  public Optional<String> switchedOffBy(Value entry) {
    return switches.keySet().stream()
        .sorted()
        .filter(key -> entry.get(key).is(switches.getOrDefault(key, false)))
        .findFirst();
  }

  /** {@code entry}, which may be absent, made to run {@code words}; its settings stay. */
  public Value launching(Value entry, List<Value.Text> words, Map<String, Value.Text> env) {
    boolean alwaysArgs = !entry.isPresent() || has(Trait.WRITES_ARGS);
    Value launch =
        shape.withWords(
            withLocalType(withoutRelayHeaders(shape.launchIn(entry))), words, alwaysArgs);
    for (String key : remote.keys()) {
      launch = launch.with(key, Value.ABSENT);
    }
    for (Map.Entry<String, Value.Text> variable : env.entrySet()) {
      launch =
          launch.with(
              KeyPath.of(shape.spelled(envKey(), entry), variable.getKey()), variable.getValue());
    }
    return entry.with(shape.launchPath(entry), launch);
  }

  /**
   * {@code entry}, which may be absent, made to contact {@code url}. Credentials stay only with
   * their origin.
   */
  public Value connecting(Value entry, Value.Text url, Map<String, Value.Text> headers) {
    List<String> gone = launchKeys();
    gone.addAll(processKeys());
    Value result = entry;
    if (url(entry).filter(old -> RemoteShape.sameOrigin(old.text(), url.text())).isPresent()) {
      gone.removeAll(credentialKeys(entry));
    } else {
      for (String key : credentialKeys(entry)) {
        gone.add(key);
        result = result.with(key, Value.ABSENT);
      }
    }
    Value launch = remote.withUrl(withoutRelayHeaders(shape.launchIn(result)), url, gone);
    return result.with(shape.launchPath(entry), remote.withHeaders(launch, headers));
  }

  /** They were meant for the server of an earlier swap. */
  private Value withoutRelayHeaders(Value launch) {
    KeyPath variable = KeyPath.of(shape.spelled(envKey(), launch), Bridge.HEADERS);
    return launch.at(variable).isPresent() ? launch.with(variable, Value.ABSENT) : launch;
  }

  /** An agent that states the type of every entry has one key for both kinds. */
  private String typeKey() {
    return has(Trait.WRITES_TYPE) ? remote.typeKey() : TYPE;
  }

  private Value withLocalType(Value launch) {
    Value type = launch.get(typeKey());
    boolean fine =
        type.isPresent()
            ? localTypes.contains(type.string().orElse(""))
            : launch.isPresent() && !has(Trait.NEEDS_TYPE);
    if (fine) {
      return launch;
    }
    return launch.with(
        typeKey(), has(Trait.WRITES_TYPE) ? Value.of(localTypes.get(0)) : Value.ABSENT);
  }
}
