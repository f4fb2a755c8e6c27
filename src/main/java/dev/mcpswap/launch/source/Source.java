package dev.mcpswap.launch.source;

import dev.mcpswap.checkout.build.Builder;
import dev.mcpswap.checkout.fetch.CheckoutNotes;
import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.GivenCommand;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.MonorepoMembers;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.ServerSelector;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.Host;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The code to try out, with the choices of how to run it, and the server that it stands for.
 *
 * @param fetched null for the working tree
 */
public record Source(
    Services services,
    SourceSpec spec,
    ServerSelector selector,
    @Nullable FetchedRevision fetched,
    Builds builds) {

  /** Finds the code, and fetches it if it is a pull request or a ref. Runs none of it. */
  public static Source open(
      Services services,
      Selection selection,
      SourceSpec spec,
      State state,
      CheckoutCleaner cleaner) {
    services.secrets().rememberInherited(services.host().env());
    services.secrets().rememberValues(spec.env());
    services.secrets().rememberValues(spec.headers());
    Project here = selection.project(services.host());
    MonorepoMembers members = new MonorepoMembers(services, selection, state);
    // A command or a URL needs no project, and so no choice among several.
    List<Project> meant =
        spec.isOfProject() ? List.of(members.choose(here)) : members.registered(here);
    // A repository without a manifest may hold several servers, and a command says which is meant.
    Project workingTree =
        meant.size() == 1 ? meant.get(0) : here.isRecognised() ? here : Project.bare(here.folder());
    FetchedRevision fetched =
        spec.revision() == null
            ? null
            : new Revisions(spec, workingTree, services, cleaner).fetch(spec.revision());
    ServerSelector selector =
        selection.selector(workingTree, fetched == null ? workingTree : fetched.project(), here);
    return new Source(services, spec, selector, fetched, new Builds());
  }

  /** The same code, run as {@code other} says. Both share their builds. */
  Source with(SourceSpec other) {
    return new Source(services, other, selector, fetched, builds);
  }

  /** Another commit, under the same conditions, so that only the code differs. */
  Source at(FetchedRevision other) {
    return new Source(services, spec.pinnedAndBuilt(), selector, other, new Builds());
  }

  /** The user's own checkout. */
  public Project workingTree() {
    return selector.project();
  }

  /** The project as this code declares it, which a pull request may have changed. */
  public Project project() {
    return fetched == null ? workingTree() : fetched.project();
  }

  /** The notes on its checkout, if it is a commit just as that was fetched. */
  public Optional<CheckoutNotes> notes() {
    return Optional.ofNullable(fetched)
        .filter(each -> !each.modified())
        .map(FetchedRevision::notes);
  }

  public Overrides overrides() {
    return Overrides.of(spec, command(), project().settings());
  }

  /** This machine, with the chosen JDK. */
  public Host host() {
    Path jdk = spec.choices().javaHome();
    return services.host().withMore(jdk == null ? Map.of() : Map.of("JAVA_HOME", jdk.toString()));
  }

  /** The launch that {@link #build} would give. Runs nothing. */
  public BuiltServer expected(BuildChoice choice) {
    BuildRecipe recipe = recipe(choice);
    return spec.build() ? builds.builder(this).expected(recipe) : recipe.asItStands();
  }

  /** Builds what an entry chooses, unless the user has said not to, and says how to start it. */
  public BuiltServer build(BuildChoice choice, Builder.Occasion occasion) {
    return spec.build() ? builds.once(this, choice, occasion) : recipe(choice).asItStands();
  }

  /** Throws if a relay could not tell the sources, and so would fail at every start. */
  public void requireWatchable() {
    if (spec.url() == null) {
      builds.builder(this).scan();
    }
  }

  /** Whether the project's own launch can be told, without running it, not to speak stdio. */
  public boolean namesOnlyHttp() {
    return spec.isOfProject() && builds.namesOnlyHttp(project());
  }

  BuildRecipe recipe(BuildChoice choice) {
    return builds.recipe(this, choice);
  }

  /** Reads the manifests, which {@link #recipe} does once for all the entries. */
  BuildRecipe plan(BuildChoice choice) {
    if (spec.url() != null) {
      return BuildRecipe.of(BuiltServer.given(List.of(), BuiltServer.Edits.UNKNOWN));
    }
    if (fetched != null && spec.follows()) {
      return BuildRecipe.of(
          fetched.following(project().entryPoint(spec.choices().entry(), choice), host()));
    }
    if (!spec.runsCommand()) {
      return project().recipe(spec.choices().entry(), choice, host());
    }
    // The user keeps their own checkout ready for their command. Nobody does that for a fetched
    // one.
    List<String> command = command();
    return new BuildRecipe(
        fetched == null
            ? List.of()
            : project().recipe(null, GivenCommand.needs(command), host()).steps(),
        built -> GivenCommand.program(command, host()));
  }

  /** What is recorded about where the code came from. */
  public Origin origin(BuildChoice choice, BuiltServer built) {
    Path repo = workingTree().folder();
    if (fetched != null) {
      Origin.Revision revision =
          spec.follows() && fetched.revision() instanceof Origin.PullRequest pr
              ? new Origin.PullRequest(pr.number(), pr.remote(), pr.ref(), pr.commit(), null)
              : fetched.revision();
      return new Origin(repo, null, spec.choices(), null, null, revision, Value.ABSENT);
    }
    BuildRecipe recipe = recipe(choice);
    boolean compiles = recipe.compiles() && built.edits() == BuiltServer.Edits.AFTER_REBUILD;
    String build = compiles ? recipe.id() : null;
    return new Origin(repo, null, spec.choices(), built.artifact(), build, null, Value.ABSENT);
  }

  /** A short name for it, safe to show. */
  public String description() {
    if (fetched != null) {
      return fetched.description();
    }
    return spec.url() == null ? project().folder().toString() : Redactor.maskText(spec.url());
  }

  /** A sentence on how later changes to the code reach the agents, if that is known. */
  public Optional<String> howChangesArrive(BuiltServer built) {
    if (spec.url() != null) {
      return Optional.of("Keep the server running: the agents do not start it.");
    }
    if (fetched != null) {
      return Optional.of(
          spec.follows()
              ? "The agents will run whatever is pushed to "
                  + fetched.revision().name()
                  + " next, unchecked."
              : "The agents stay at this commit; run the command again to move to a newer one.");
    }
    return switch (built.edits()) {
      case ON_RESTART ->
          Optional.of("Edits to the checkout are picked up whenever the server restarts.");
      case AFTER_REBUILD ->
          Optional.of("Edits to the checkout need a rebuild: run this command again.");
      case UNKNOWN -> Optional.empty();
    };
  }

  /** The given command, with its paths in this code's checkout; empty without one. */
  private List<String> command() {
    if (!spec.runsCommand()) {
      return List.of();
    }
    Path own = workingTree().folder();
    String refusal =
        "the command names nothing in " + own + ", so it would not run " + description();
    String advice = "name the server's file or folder in it, such as ./server.js";
    return GivenCommand.moved(spec.choices().command(), own, project())
        .orElseThrow(() -> new Problem(refusal + "; " + advice));
  }
}
