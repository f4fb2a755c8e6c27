package dev.mcpswap.swap.source;

import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.project.Project;
import dev.mcpswap.project.ProjectSettings;
import dev.mcpswap.secrets.Redactor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about the code to run.
 *
 * @param command the whole launch's program, instead of anything that is built
 * @param url a server that is running already, instead of any launch
 * @param arguments the server's arguments; null to keep each entry's own
 * @param watch whether a relay is to keep running agents on the present code
 * @param timeout null unless given
 */
public record SourceSpec(
    @Nullable String entry,
    @Nullable String command,
    @Nullable String url,
    @Nullable PullRequest pullRequest,
    @Nullable List<String> arguments,
    Map<String, String> env,
    boolean build,
    boolean watch,
    @Nullable Duration timeout) {

  /**
   * A pull request to take instead of the working tree.
   *
   * @param follow whether the agents fetch its newest commit at every start
   * @param confirmed whether a fork's code may run without a question
   */
  public record PullRequest(
      int number, @Nullable String remote, boolean follow, boolean confirmed) {}

  /**
   * What this and the project's settings put in the place of an entry's own. The user beats the
   * settings.
   */
  public Overrides overrides(Project project) {
    if (url != null) {
      return new Overrides(Overrides.Kind.WHOLE_LAUNCH, List.of(), Map.of(), url, true, false);
    }
    Map<String, String> all = new LinkedHashMap<>(project.settings().env());
    all.putAll(env);
    ProjectSettings settings = project.settings();
    boolean runsCheckout = command == null && (pullRequest == null || !pullRequest.follow());
    boolean choosesLaunch =
        !runsCheckout || entry != null || settings.entry() != null || !settings.command().isEmpty();
    List<String> given = command != null || arguments != null ? arguments : settings.args();
    Overrides.Kind kind;
    if (command != null) {
      kind = Overrides.Kind.WHOLE_LAUNCH;
    } else if (arguments != null) {
      kind = Overrides.Kind.GIVEN;
    } else {
      kind = given == null ? Overrides.Kind.NONE : Overrides.Kind.FROM_SETTINGS;
    }
    return new Overrides(
        kind, requireNonNullElse(given, List.of()), all, null, choosesLaunch, runsCheckout);
  }

  /** Whether the code comes from the project's files, so that there may be something to build. */
  public boolean isOfProject() {
    return command == null && url == null;
  }

  /** The options that choose this source again, as far as they can be shown. */
  public List<String> options(Project workingTree) {
    List<String> options = new ArrayList<>(List.of("--repo", workingTree.folder().toString()));
    options.addAll(entry == null ? List.of() : List.of("--entry", entry));
    options.addAll(command == null ? List.of() : List.of("--command", command));
    options.addAll(url == null ? List.of() : List.of("--url", Redactor.maskText(url)));
    if (pullRequest != null) {
      options.addAll(List.of("--pr", String.valueOf(pullRequest.number())));
      options.addAll(
          pullRequest.remote() == null ? List.of() : List.of("--remote", pullRequest.remote()));
      options.addAll(pullRequest.follow() ? List.of("--follow") : List.of());
    }
    options.addAll(watch ? List.of("--watch") : List.of());
    env.keySet().forEach(name -> options.addAll(List.of("--env", name)));
    if (arguments != null) {
      options.add("--");
      options.addAll(Redactor.maskWords(arguments));
    }
    return options;
  }
}
