package dev.mcpswap.launch.source;

import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.core.Choices;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.ToolchainVariables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about the code to run.
 *
 * @param url a server that is running already, instead of any launch
 * @param headers what is sent to a server over HTTP
 * @param arguments the server's arguments; null to keep each entry's own
 * @param confirmed whether the user has said yes in advance to every question
 * @param timeout null unless given
 */
public record SourceSpec(
    Choices choices,
    @Nullable String url,
    Map<String, String> headers,
    @Nullable Revision revision,
    @Nullable List<String> arguments,
    Map<String, String> env,
    boolean build,
    Watch watch,
    boolean confirmed,
    @Nullable Duration timeout) {

  /** Whether a relay is to keep running agents on the present code. */
  public enum Watch {
    UNSAID,
    OFF,
    ON,
    /** An earlier swap's relay goes on building, even if this command builds nothing. */
    HELD
  }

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

  /**
   * Whether the launch is the command of the {@link #choices}. A URL or a moving ref sets that
   * aside.
   */
  boolean runsCommand() {
    return !choices.command().isEmpty() && url == null && !follows();
  }

  public boolean watches() {
    return watch == Watch.ON || watch == Watch.HELD;
  }

  SourceSpec choosing(Choices others, Watch watched) {
    return new SourceSpec(
        others, url, headers, revision, arguments, env, build, watched, confirmed, timeout);
  }

  /** The same, for the commit that a pull request has now. */
  public SourceSpec pinned() {
    Revision pinned =
        revision instanceof PullRequest pr
            ? new PullRequest(pr.number(), pr.webPage(), pr.remote(), false)
            : revision;
    return new SourceSpec(
        choices, url, headers, pinned, arguments, env, build, watch, confirmed, timeout);
  }

  /** The same for one commit, which is built whatever was said of that. */
  SourceSpec pinnedAndBuilt() {
    return new SourceSpec(
        choices,
        null,
        headers,
        pinned().revision,
        arguments,
        env,
        true,
        Watch.OFF,
        confirmed,
        timeout);
  }

  /** {@code shell}, with only those of its variables that this code gets when mcpswap runs it. */
  public Host surroundings(Host shell) {
    if (revision == null) {
      return shell;
    }
    return shell.withEnv(ToolchainVariables.among(shell.env(), Set.of())).withMore(env);
  }

  /** Whether the code comes from the project's files, so that there may be something to build. */
  public boolean isOfProject() {
    return !runsCommand() && url == null;
  }

  /** The options that choose this source again, as far as they can be shown. */
  public List<String> options(Project workingTree) {
    List<String> options = new ArrayList<>(List.of("--repo", workingTree.folder().toString()));
    options.addAll(choices.entry() == null ? List.of() : List.of("--entry", choices.entry()));
    options.addAll(runsCommand() ? List.of("--command", choices.command().get(0)) : List.of());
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
    options.addAll(watches() ? List.of("--watch") : List.of());
    env.keySet().forEach(name -> options.addAll(List.of("--env", name)));
    if (arguments != null) {
      options.add("--");
      options.addAll(Redactor.maskWords(arguments));
    }
    return options;
  }
}
