package dev.mcpswap.launch.source;

import dev.mcpswap.checkout.build.Builder;
import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Origin;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The user's own checkout, as it is now. */
record WorkingTree(Project project, SourceSpec spec, Services services) implements ServerSource {
  @Override
  public Function<BuildChoice, BuiltServer> builder(BuildRequest request) {
    Builder build =
        new Builder(
            project.folder(),
            spec.surroundings(services.host()),
            spec.timeout(),
            services.secrets(),
            services.progress());
    Map<List<String>, BuiltServer> launches = new HashMap<>();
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
  private BuiltServer run(BuildRecipe recipe, Builder build) {
    return build.build(recipe, Builder.Occasion.SWAP);
  }

  @Override
  public Origin origin(BuiltServer launch) {
    return new Origin(project.folder(), spec.entry(), launch.artifact(), null);
  }

  @Override
  public String description() {
    return project.folder().toString();
  }

  @Override
  public Optional<String> howChangesArrive(BuiltServer launch) {
    return switch (launch.edits()) {
      case ON_RESTART ->
          Optional.of("Edits to the checkout are picked up whenever the server restarts.");
      case AFTER_REBUILD ->
          Optional.of("Edits to the checkout need a rebuild: run this command again.");
      case UNKNOWN -> Optional.empty();
    };
  }
}
