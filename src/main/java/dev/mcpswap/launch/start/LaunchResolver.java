package dev.mcpswap.launch.start;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Dialect;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.agent.Expansion.Field;
import dev.mcpswap.agent.LaunchRules;
import dev.mcpswap.agent.entry.RemoteShape;
import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.Bridge;
import dev.mcpswap.core.cmdline.RelayCall;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.DotEnv;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import dev.mcpswap.host.ToolchainVariables;
import dev.mcpswap.host.process.ChildProcess;
import dev.mcpswap.server.channel.Endpoint;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * Turns an entry into what its agent would start or contact: expanded, with that agent's variables.
 */
public final class LaunchResolver implements Expansion.Surroundings {
  /** What every agent passes on under Windows, where few programs start without it. */
  private static final String WINDOWS_NEEDS =
      "APPDATA|COMSPEC|HOME(DRIVE|PATH)|LOCALAPPDATA|PATHEXT|SYSTEM(DRIVE|ROOT)|TEMP|USER(NAME|PROFILE)";

  private static final String DOCK_PATH = "/usr/bin:/bin:/usr/sbin:/sbin";

  private final CLIInfo cli;
  private final Value entry;
  private final ConfigLayers layers;
  private final Host host;
  private final @Nullable Set<String> released;
  private @Nullable AgentVariables agent;

  public LaunchResolver(ConfigLayers layers, Value entry) {
    this(layers, entry, null);
  }

  private LaunchResolver(ConfigLayers layers, Value entry, @Nullable Set<String> released) {
    this.released = released;
    this.cli = layers.agent().cli();
    this.entry = entry;
    this.layers = layers;
    this.host = layers.host();
  }

  /**
   * The same for a pull request or a ref that mcpswap starts itself. Of what the agent would pass
   * on, that gets only what toolchains need, what the entry names, and the {@code released}
   * variables.
   */
  public LaunchResolver forFetchedCode(Set<String> released) {
    return new LaunchResolver(layers, entry, released);
  }

  public boolean isForFetchedCode() {
    return released != null;
  }

  /**
   * The endpoint, whose secrets {@code secrets} then knows.
   *
   * @param agentFolder stands in for wherever the agent is started
   */
  public Endpoint endpoint(Path agentFolder, KnownSecrets secrets) {
    secrets.rememberEntry(entry);
    secrets.rememberInherited(host.env());
    secrets.rememberValues(agent().loaded());
    Optional<Value.Text> url = cli.dialect().url(entry);
    if (url.isPresent()) {
      Endpoint.Url remote = new Endpoint.Url(expand(url.get(), Field.COMMAND_LINE), headers());
      secrets.rememberWords(List.of(remote.url()));
      secrets.rememberValues(remote.headers());
      return remote;
    }
    List<String> written = expanded(cli.dialect().words(entry));
    // A bridge is tried in this process, which so learns where and how the server listens.
    Optional<Bridge> bridge = RelayCall.bridgeIn(written);
    List<String> words = bridge.isPresent() ? words() : RelayCall.detached(written);
    if (written.isEmpty()) {
      throw new Problem("the entry has neither a command nor a URL");
    }
    Map<String, String> own = new TreeMap<>(envFile());
    cli.dialect().env(entry).forEach((name, value) -> own.put(name, expand(value, Field.ENV)));
    secrets.rememberValues(Map.copyOf(own));
    secrets.rememberWords(words);
    Map<String, String> env = passedOn(agent().all());
    own.keySet().removeAll(ignored());
    env.putAll(own);
    Endpoint.Command command =
        new Endpoint.Command(words, host.withEnv(env).in(workingFolder().orElse(agentFolder)));
    return bridge.map(known -> Endpoint.over(known, command)).orElse(command);
  }

  /** Whether the agent is an app that, started from the Dock, knows nothing of the shell's PATH. */
  public boolean hasDockPath() {
    return host.os() == Os.MACOS && cli.dialect().has(Dialect.Trait.GETS_DOCK_PATH);
  }

  private Map<String, String> passedOn(Map<String, String> variables) {
    Map<String, String> passed = cli.launchRules().inheritance().passedOn(variables, entry);
    if (host.os() == Os.WINDOWS) {
      for (Map.Entry<String, String> variable : variables.entrySet()) {
        if (Regex.matches(variable.getKey(), WINDOWS_NEEDS)) {
          passed.put(variable.getKey(), variable.getValue());
        }
      }
    }
    if (hasDockPath()) {
      passed.put("PATH", DOCK_PATH);
    }
    if (released == null) {
      return passed;
    }
    Set<String> named = new HashSet<>(released);
    named.addAll(cli.launchRules().inheritance().listedIn(entry));
    return ToolchainVariables.among(passed, named);
  }

  /** {@code endpoint}, with the variables that the agent adds of its own. */
  public Endpoint withSupplied(Endpoint endpoint) {
    return endpoint.withProcess(
        command -> {
          Map<String, String> env =
              new HashMap<>(cli.launchRules().inheritance().supplied(layers.folder()));
          env.putAll(command.host().env());
          return new Endpoint.Command(command.words(), command.host().withEnv(env));
        });
  }

  /** The caller's variables that the server does not get. */
  public Set<String> withheld() {
    Set<String> names = new TreeSet<>(host.env().keySet());
    names.removeAll(passedOn(host.env()).keySet());
    names.removeAll(cli.dialect().env(entry).keySet());
    return names;
  }

  /** The variables of the entry's own env that this agent does not set. */
  public List<String> ignored() {
    return cli.dialect().env(entry).keySet().stream()
        .filter(cli.launchRules().inheritance()::ignores)
        .toList();
  }

  /** All that the server would be handed. */
  public Handover handover() {
    Set<String> keys = new TreeSet<>(agent().loaded().keySet());
    keys.retainAll(passedOn(agent().loaded()).keySet());
    keys.addAll(cli.dialect().env(entry).keySet());
    keys.addAll(envFile().keySet());
    Map<String, String> inherited = new HashMap<>(host.env());
    inherited.keySet().removeAll(withheld());
    inherited.keySet().removeAll(keys);
    return new Handover(cli.dialect().commandLine(entry), keys, inherited);
  }

  /** How long this agent waits, by one of its limits. */
  public Duration patience(LaunchRules.StartupLimit limit) {
    return limit.of(entry, agent().all());
  }

  /** The entry's program, if the agent would not find it. Starts nothing. */
  public Optional<String> missingProgram() {
    List<Value.Text> written = cli.dialect().words(entry);
    if (written.isEmpty() || cli.dialect().url(entry).isPresent()) {
      return Optional.empty();
    }
    Map<String, String> env = new HashMap<>(agent().all());
    env.putAll(passedOn(env));
    Value.Text path = cli.dialect().env(entry).get("PATH");
    if (path != null && !ignored().contains("PATH") && !path.text().startsWith("!")) {
      env.put("PATH", expand(path, Field.ENV));
    }
    Host search = host.withEnv(env).in(workingFolder().orElse(layers.folder()));
    return Optional.of(expand(written.get(0), Field.COMMAND_LINE))
        .filter(program -> search.which(program).isEmpty());
  }

  /** The file that a program's path leads to from where the server starts, if there is one. */
  public Optional<Path> fileNamed(String program) {
    return Optional.of(program)
        .filter(path -> path.contains("/") && path.indexOf(0) < 0)
        .map(host.in(workingFolder().orElse(layers.folder()))::resolve)
        .filter(Files::isRegularFile);
  }

  /**
   * The variables that the entry's env, headers or paths refer to, and whose values the server
   * would not get, each with whether it is set. Runs no command.
   */
  public Map<String, Boolean> unfilledVariables() {
    Map<String, Boolean> unfilled = new TreeMap<>();
    boolean remote = cli.dialect().url(entry).isPresent();
    for (Value.Text text :
        (remote ? cli.dialect().headers(entry, any -> Optional.empty()) : cli.dialect().env(entry))
            .values()) {
      Matcher reference =
          Regex.of("(?:\\w+ )?\\$(?:\\{(?:env:)?([A-Z_][A-Z\\d_]*)}|([A-Z]+_[A-Z\\d_]+))")
              .matcher(text.text());
      if (reference.matches()) {
        String name = requireNonNullElse(reference.group(1), reference.group(2));
        Optional<String> value = variable(name);
        // Without braces, and with no such variable, it may be a password.
        if (value.isEmpty()
            ? reference.group(1) != null
            : !expand(text, Field.ENV).contains(value.get())) {
          unfilled.put(name, value.isPresent());
        }
      }
    }
    for (String word : cli.dialect().commandLine(entry)) {
      Matcher reference = Regex.of("\\$\\{(?:env:)?([A-Z_][A-Z\\d_]*)}/[^ ]*").matcher(word);
      if (reference.matches()
          && variable(reference.group(1)).isEmpty()
          && !reference.group(1).equals(cli.launchRules().inheritance().folderVariable())) {
        unfilled.put(reference.group(1), false);
      }
    }
    return unfilled;
  }

  /** The command line, without mcpswap's own relay. */
  public List<String> words() {
    return expanded(RelayCall.without(cli.dialect().words(entry)));
  }

  private List<String> expanded(List<Value.Text> words) {
    return words.stream().map(word -> expand(word, Field.COMMAND_LINE)).toList();
  }

  @Override
  public Optional<String> variable(String name) {
    Map<String, String> all = agent().expandable();
    return Optional.ofNullable((host.os() == Os.WINDOWS ? host.withEnv(all).env() : all).get(name));
  }

  @Override
  public String home() {
    return host.home().toString();
  }

  @Override
  public Path workspace() {
    return layers.folder();
  }

  @Override
  public String readFile(String path) {
    Path file =
        path.startsWith("~/")
            ? host.home().resolve(path.substring(2))
            : layers.agent().config().resolveSibling(path);
    return FileContents.read(file, 1 << 20)
        .map(bytes -> new String(bytes, UTF_8))
        .orElseThrow(
            () -> new Problem("the entry uses the file " + file + ", which does not exist"));
  }

  @Override
  public String runShell(String command) {
    ChildProcess.Finished finished =
        ChildProcess.run(
            List.of("/bin/sh", "-c", command), host, Deadline.after(Duration.ofSeconds(30)));
    if (!finished.succeeded()) {
      throw new Problem("a command among the entry's values failed");
    }
    return String.join("\n", finished.out().lines());
  }

  public Optional<Path> workingFolder() {
    Optional<Path> start = layers.startFolder(entry);
    return cli.dialect().cwd(entry) instanceof Value.Text cwd
            && cli.dialect().has(Dialect.Trait.USES_CWD)
        ? Optional.of(
            host.in(start.orElse(layers.folder())).resolve(expand(cwd, Field.COMMAND_LINE)))
        : start;
  }

  private Map<String, String> envFile() {
    return entry.get("envFile") instanceof Value.Text file
            && cli.dialect().has(Dialect.Trait.USES_ENV_FILE)
        ? DotEnv.plain(
            readFile(host.in(layers.folder()).resolve(expand(file, Field.COMMAND_LINE)).toString()))
        : Map.of();
  }

  /** Read when first needed, which for most entries is not before they are started. */
  private AgentVariables agent() {
    if (agent == null) {
      agent = AgentVariables.of(layers);
    }
    return agent;
  }

  /**
   * The headers that the entry sends, itself or through a relay, if they go to the origin of {@code
   * url}.
   */
  public Map<String, String> headersFor(String url) {
    Dialect dialect = cli.dialect();
    Optional<String> own =
        dialect.serverUrl(entry).or(() -> dialect.bridge(entry).map(Bridge::url));
    if (own.filter(known -> RemoteShape.sameOrigin(known, url)).isEmpty()) {
      return Map.of();
    }
    Value.Text lines = dialect.env(entry).get(Bridge.HEADERS);
    return lines == null ? headers() : Bridge.headersIn(expand(lines, Field.ENV));
  }

  private Map<String, String> headers() {
    Map<String, String> headers = new TreeMap<>();
    cli.dialect()
        .headers(entry, this::variable)
        .forEach((name, value) -> headers.put(name, expand(value, Field.ENV)));
    return headers;
  }

  private String expand(Value.Text text, Field field) {
    return cli.launchRules().expansion().expand(text, field, this);
  }
}
