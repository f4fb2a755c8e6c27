package dev.mcpswap.checkout.watch;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.core.Scope;
import dev.mcpswap.core.Value;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a swap tells the relays of its entry. It is kept in the state file, where they look for a
 * newer one before each request.
 *
 * @param entry as in the {@link RelayCall}
 * @param surroundings as in the call. A relay that was started with others cannot follow this plan
 * @param words the first words of the launch; the relay has the rest from its own command line
 * @param envKeys the variables that the entry sets, whose values count as secret
 * @param made in milliseconds from 1970, so that every swap restarts the server
 * @param settings null in a plan of release 0.2.0
 */
public record WatchPlan(
    String entry,
    String surroundings,
    List<String> words,
    List<String> envKeys,
    long made,
    Subject subject,
    Code code,
    @Nullable SettingsInEntry settings) {

  /**
   * Whose entry it is, for the logs.
   *
   * @param repo the user's own checkout, also for a pull request
   * @param folder where the agents are started
   */
  public record Subject(String cli, String scope, String server, String repo, String folder) {
    public Value toValue() {
      return Value.table()
          .with("cli", cli)
          .with("scope", scope)
          .with("server", server)
          .with("repo", repo)
          .with("folder", folder);
    }

    /** Whether both are of one entry, whichever code it runs. */
    public boolean isSameEntry(Subject other) {
      return cli.equals(other.cli)
          && scope.equals(other.scope)
          && server.equals(other.server)
          && (scope.equals(Scope.USER.toString()) || folder.equals(other.folder));
    }

    public static Subject of(Value all) {
      return new Subject(
          text(all, "cli"),
          text(all, "scope"),
          text(all, "server"),
          text(all, "repo"),
          text(all, "folder"));
    }
  }

  /**
   * What is watched, and how it is built.
   *
   * @param choice null if nothing is built, and an edit only restarts the server
   * @param launch what the recipe gave as the launch, to tell what a later build changes in it
   * @param env see {@link BuildVariables}
   * @param trusted false for a pull request
   */
  public record Code(
      Path project,
      @Nullable String entryPoint,
      @Nullable BuildChoice choice,
      List<String> launch,
      Map<String, String> env,
      boolean trusted,
      @Nullable Duration timeout) {}

  public Value toValue() {
    Map<String, Value> env = new TreeMap<>();
    code.env().forEach((name, value) -> env.put(name, Value.of(value)));
    return subject
        .toValue()
        .with("entry", entry)
        .with("surroundings", surroundings)
        .with("words", Value.strings(words))
        .with("envKeys", Value.strings(envKeys))
        .with("made", Value.of(made))
        .with("project", code.project().toString())
        .with("entryPoint", Value.textOrNull(code.entryPoint()))
        .with("build", code.choice() == null ? Value.ABSENT : valueOf(code.choice()))
        .with("settings", settings == null ? Value.ABSENT : settings.toValue())
        .with("launch", Value.strings(code.launch()))
        .with("env", new Value.Table(env))
        .with("trusted", Value.of(code.trusted()))
        .with("timeout", Value.of(code.timeout() == null ? 0 : code.timeout().toMillis()));
  }

  public static WatchPlan of(Value all) {
    Map<String, String> env = new HashMap<>();
    all.get("env").members().keySet().forEach(name -> env.put(name, text(all.get("env"), name)));
    Value build = all.get("build");
    long timeout = all.get("timeout").whole().orElse(0L);
    return new WatchPlan(
        text(all, "entry"),
        text(all, "surroundings"),
        all.get("words").stringItems(),
        all.get("envKeys").stringItems(),
        all.get("made").whole().orElse(0L),
        Subject.of(all),
        new Code(
            Path.of(text(all, "project")),
            all.get("entryPoint").string().orElse(null),
            build.isPresent() ? choiceOf(build) : null,
            all.get("launch").stringItems(),
            env,
            all.get("trusted").is(true),
            timeout == 0 ? null : Duration.ofMillis(timeout)),
        all.get("settings").isPresent() ? SettingsInEntry.of(all.get("settings")) : null);
  }

  /** Whether a relay that was started under {@code earlier} can go on under this plan. */
  public boolean canFollow(WatchPlan earlier) {
    return entry.equals(earlier.entry) && surroundings.equals(earlier.surroundings);
  }

  private static Value valueOf(BuildChoice choice) {
    return Value.table()
        .with("program", choice.program())
        .with("file", choice.file())
        .with("module", choice.module().isEmpty() ? Value.ABSENT : Value.of(choice.module()))
        .with(
            "interpreter",
            choice.interpreter().isEmpty() ? Value.ABSENT : Value.of(choice.interpreter()))
        .with("ownCommand", Value.of(choice.ownCommand()))
        .with("runner", choice.runner().isEmpty() ? Value.ABSENT : Value.of(choice.runner()))
        .with("tool", choice.tool())
        .with("options", Value.strings(choice.options()));
  }

  private static BuildChoice choiceOf(Value build) {
    return new BuildChoice(
        text(build, "program"),
        text(build, "file"),
        text(build, "module"),
        text(build, "interpreter"),
        build.get("ownCommand").is(true),
        text(build, "runner"),
        text(build, "tool"),
        build.get("options").stringItems());
  }

  private static String text(Value table, String key) {
    return table.get(key).string().orElse("");
  }
}
