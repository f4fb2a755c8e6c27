package dev.mcpswap.swap.source;

import dev.mcpswap.client.Services;
import dev.mcpswap.model.Origin;
import dev.mcpswap.project.Build;
import dev.mcpswap.project.BuildChoice;
import dev.mcpswap.project.BuildRecipe;
import dev.mcpswap.project.Project;
import dev.mcpswap.project.ServerLaunch;
import dev.mcpswap.watch.BuildLock;
import dev.mcpswap.watch.SharedBuild;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The user's own checkout, as it is now. */
record WorkingTree(Project project, SourceSpec spec, Services services) implements ServerSource {
  @Override
  public Function<BuildChoice, ServerLaunch> builder(BuildRequest request) {
    Build build =
        new Build(
            spec.surroundings(services.host()),
            spec.timeout(),
            services.secrets(),
            services.progress());
    Map<List<String>, ServerLaunch> launches = new HashMap<>();
    return choice ->
        launches.computeIfAbsent(
            choice.key(),
            any -> {
              BuildRecipe recipe = project.recipe(spec.entry(), choice, services.host());
              return request.dryRun() || !spec.build()
                  ? recipe.launch().apply(Optional.empty())
                  : run(recipe, build);
            });
  }

  /** Relays may be building the same checkout, or be about to. */
  private ServerLaunch run(BuildRecipe recipe, Build build) {
    if (recipe.steps().isEmpty()) {
      return build.run(recipe);
    }
    return spec.watch()
        ? new SharedBuild(project.folder(), services.host(), services.progress())
            .forSwap(recipe, build)
        : BuildLock.ifWatched(
            project.folder(), services.host(), services.progress(), () -> build.run(recipe));
  }

  @Override
  public Origin origin(ServerLaunch launch) {
    return new Origin(project.folder(), spec.entry(), launch.artifact(), null);
  }

  @Override
  public String description() {
    return project.folder().toString();
  }

  @Override
  public Optional<String> howChangesArrive(ServerLaunch launch) {
    return switch (launch.edits()) {
      case ON_RESTART ->
          Optional.of("Edits to the checkout are picked up whenever the server restarts.");
      case AFTER_REBUILD ->
          Optional.of("Edits to the checkout need a rebuild: run this command again.");
      case UNKNOWN -> Optional.empty();
    };
  }
}
