package dev.mcpswap.launch.source;

import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.checkout.fetch.Repository;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.checkout.project.ProjectSettings;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.ToolchainVariables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about the code to run.
 *
 * @param command the whole launch's program, instead of anything that is built
 * @param url a server that is running already, instead of any launch
 * @param arguments the server's arguments; null to keep each entry's own
 * @param watch whether a relay is to keep running agents on the present code
 * @param confirmed whether the user has said yes in advance to every question
 * @param timeout null unless given
 */
public record SourceSpec(
    @Nullable String entry,
    @Nullable String command,
    @Nullable String url,
    @Nullable Revision revision,
    @Nullable List<String> arguments,
    Map<String, String> env,
    boolean build,
    boolean watch,
    boolean confirmed,
    @Nullable Duration timeout) {

  /** What to take instead of the working tree. */
  public sealed interface Revision {
    @Nullable String remote();
  }

  /**
   * A pull request.
   *
   * @param webPage that of its repository, if the user gave a link
   * @param follow whether the agents fetch its newest commit at every start
   */
  public record PullRequest(
      int number, @Nullable String webPage, @Nullable String remote, boolean follow)
      implements Revision {}

  /** A branch, tag or commit. */
  public record Ref(String name, @Nullable String remote) implements Revision {}

  boolean follows() {
    return revision instanceof PullRequest pr && pr.follow();
  }

  /** The same, whatever was said of skipping the build. */
  SourceSpec building() {
    return new SourceSpec(
        entry, command, url, revision, arguments, env, true, false, confirmed, timeout);
  }

  /** {@code shell}, with only those of its variables that this code gets when mcpswap runs it. */
  public Host surroundings(Host shell) {
    if (revision == null) {
      return shell;
    }
    Map<String, String> variables = ToolchainVariables.among(shell.env(), Set.of());
    variables.putAll(env);
    return shell.withEnv(variables);
  }

  Repository repositoryOf(Project workingTree, Services services) {
    return new Repository(workingTree.folder(), services.host(), timeout, services.secrets());
  }

  /**
   * What this and the project's settings put in the place of an entry's own. The user beats the
   * settings.
   */
  public Overrides overrides(Project project) {
    if (url != null) {
      return new Overrides(
          Overrides.Kind.WHOLE_LAUNCH, List.of(), Map.of(), Map.of(), url, true, false);
    }
    Map<String, String> all = new LinkedHashMap<>(project.settings().env());
    all.putAll(env);
    ProjectSettings settings = project.settings();
    boolean runsCheckout = command == null && !follows();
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
        kind,
        requireNonNullElse(given, List.of()),
        all,
        Map.of(),
        null,
        choosesLaunch,
        runsCheckout);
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
    if (revision instanceof PullRequest pr) {
      String link = pr.webPage() == null ? "" : pr.webPage() + "/pull/";
      options.addAll(List.of("--pr", link + pr.number()));
    } else if (revision instanceof Ref ref) {
      options.addAll(List.of("--ref", ref.name()));
    }
    String remote = revision == null ? null : revision.remote();
    options.addAll(remote == null ? List.of() : List.of("--remote", remote));
    options.addAll(follows() ? List.of("--follow") : List.of());
    options.addAll(watch ? List.of("--watch") : List.of());
    env.keySet().forEach(name -> options.addAll(List.of("--env", name)));
    if (arguments != null) {
      options.add("--");
      options.addAll(Redactor.maskWords(arguments));
    }
    return options;
  }
}
