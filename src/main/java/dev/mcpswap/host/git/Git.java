package dev.mcpswap.host.git;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.process.ChildProcess;
import dev.mcpswap.host.process.OutputTail;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs git so that it never waits at a prompt, and never acts on another repository. */
public record Git(Path program, Host host, Duration limit, KnownSecrets secrets) {
  private static final Duration LIMIT = Duration.ofMinutes(10);
  private static final Duration QUESTION_LIMIT = Duration.ofMinutes(1);

  /** As {@code git rev-parse --local-env-vars} has them, less those that carry settings. */
  private static final String OF_ONE_REPOSITORY =
      "GIT_(ALTERNATE_OBJECT_DIRECTORIES|COMMON_DIR|CONFIG|DIR|GRAFT_FILE|(IMPLICIT_)?WORK_TREE"
          + "|INDEX_FILE|NO_REPLACE_OBJECTS|OBJECT_DIRECTORY|PREFIX|REPLACE_REF_BASE|SHALLOW_FILE)";

  /** One line of git's config. */
  public record Setting(String key, String value) {
    /** The values that {@code key} has among {@code settings}, in their order. */
    public static Stream<String> valuesOf(String key, List<Setting> settings) {
      return settings.stream().filter(each -> each.key.equals(key)).map(Setting::value);
    }
  }

  /** For a question about a folder; empty if that is in no repository, or there is no git. */
  public static Optional<Git> around(Path folder, Host host) {
    return GitLayout.root(folder)
        .flatMap(root -> host.which("git"))
        .map(any -> on(host, QUESTION_LIMIT, new KnownSecrets()));
  }

  /** {@code host} for a program that may run git, without the repository that a hook was told. */
  public static Host withoutRepository(Host host) {
    Map<String, String> env = new HashMap<>(host.env());
    env.keySet().removeIf(name -> Regex.matches(name, OF_ONE_REPOSITORY));
    return host.withEnv(env);
  }

  public static Git on(Host host, @Nullable Duration limit, KnownSecrets secrets) {
    Map<String, String> env = new HashMap<>(withoutRepository(host).env());
    env.put("GIT_TERMINAL_PROMPT", "0");
    // The user's own program may be all that has the password. Any other would open a window.
    env.putIfAbsent("GIT_ASKPASS", "");
    env.put("GCM_INTERACTIVE", "never");
    env.put("SSH_ASKPASS_REQUIRE", "never");
    // Without these, merely looking at a repository can write to it.
    env.put("GIT_OPTIONAL_LOCKS", "0");
    env.put("GIT_NO_LAZY_FETCH", "1");
    Path program = host.require("git", "check out a pull request or a ref");
    return new Git(program, host.withEnv(env), requireNonNullElse(limit, LIMIT), secrets);
  }

  public Git withVariables(Map<String, String> variables) {
    return new Git(program, host.withMore(variables), limit, secrets);
  }

  /** Settings may hold tokens, so they go through variables: into no file and no command line. */
  public Git withSettings(List<Setting> settings) {
    String given = host.env().getOrDefault("GIT_CONFIG_COUNT", "");
    int count = given.matches("\\d{1,6}") ? Integer.parseInt(given) : 0;
    Map<String, String> variables = new HashMap<>();
    for (Setting setting : settings) {
      variables.put("GIT_CONFIG_KEY_" + count, setting.key());
      variables.put("GIT_CONFIG_VALUE_" + count, setting.value());
      count++;
    }
    variables.put("GIT_CONFIG_COUNT", String.valueOf(count));
    return withVariables(variables);
  }

  /** All settings that hold in the repository at {@code folder}, from the lowest to the highest. */
  public List<Setting> settings(Path folder) {
    return records("cannot read git's settings in " + folder, folder, "config", "--list", "-z")
        .stream()
        .map(record -> record.split("\n", 2))
        .map(parts -> new Setting(parts[0], parts.length == 2 ? parts[1] : "true"))
        .toList();
  }

  public ChildProcess.Finished run(Path folder, String... arguments) {
    return ChildProcess.run(words(arguments), host.in(folder), Deadline.after(limit));
  }

  /** The output of a command that has to succeed. */
  public List<String> output(String failure, Path folder, String... arguments) {
    ChildProcess.Finished finished = run(folder, arguments);
    if (!finished.succeeded()) {
      throw problem(failure, finished);
    }
    return finished.out().lines();
  }

  /** The same for a command with {@code -z}, however much it prints. */
  public List<String> records(String failure, Path folder, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    OutputTail err = new OutputTail();
    OptionalInt exit;
    try (ChildProcess child = ChildProcess.start(words(arguments), host.in(folder), out, err)) {
      exit = child.awaitExit(limit.toMillis());
    }
    if (exit.orElse(-1) != 0) {
      throw problem(failure, new ChildProcess.Finished(exit, err, err));
    }
    return Stream.of(out.toString(UTF_8).split("\0")).filter(each -> !each.isEmpty()).toList();
  }

  /** The id of the commit that {@code name} stands for in the repository at {@code folder}. */
  public Optional<String> commit(Path folder, String name) {
    ChildProcess.Finished found =
        run(folder, "rev-parse", "--verify", "--quiet", name + "^{commit}");
    return found.out().lines().stream().filter(id -> id.matches("[0-9a-f]{40,64}")).findFirst();
  }

  public boolean ignores(Path folder, Path file) {
    return run(folder, "check-ignore", "--quiet", "--", file.toString()).succeeded();
  }

  public Problem problem(String failure, ChildProcess.Finished finished) {
    String late = finished.timedOut() ? " (no answer in " + Deadline.seconds(limit) + ")" : "";
    return new Problem(failure + late, finished.err().excerpt(secrets));
  }

  private List<String> words(String... arguments) {
    List<String> words = new ArrayList<>(List.of(program.toString()));
    words.addAll(List.of("-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"));
    words.addAll(List.of(arguments));
    return words;
  }
}
