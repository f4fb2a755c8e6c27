package dev.mcpswap.launch.source;

import dev.mcpswap.checkout.build.Builder;
import dev.mcpswap.checkout.fetch.CheckoutChanges;
import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.HttpSources;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.cmdline.RelayCall;
import dev.mcpswap.host.Host;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The builds of one checkout in one run. Most entries need the same, which is built once. */
final class Builds {

  private static final String VARIABLES = "variables";

  private final Map<String, Builder> byJdk = new HashMap<>();
  private final Map<List<Record>, BuildRecipe> recipes = new HashMap<>();
  private final Map<List<Record>, BuiltServer> built = new HashMap<>();

  private @Nullable Boolean onlyHttp;

  boolean namesOnlyHttp(Project project) {
    if (onlyHttp == null) {
      onlyHttp = HttpSources.nameOnlyHttp(project.folder());
    }
    return onlyHttp;
  }

  Builder builder(Source source) {
    SourceSpec spec = source.spec();
    Services services = source.services();
    Path folder = source.project().folder();
    Host host = spec.surroundings(source.host());
    return byJdk.computeIfAbsent(
        String.valueOf(spec.choices().javaHome()),
        any -> new Builder(folder, host, spec.timeout(), services.secrets(), services.progress()));
  }

  /** Planned once, so that what is recorded of a build is what was built. */
  BuildRecipe recipe(Source source, BuildChoice choice) {
    return recipes.computeIfAbsent(key(source, choice), any -> source.plan(choice));
  }

  BuiltServer once(Source source, BuildChoice choice, Builder.Occasion occasion) {
    return built.computeIfAbsent(
        key(source, choice), any -> build(source, recipe(source, choice), occasion));
  }

  private static List<Record> key(Source source, BuildChoice choice) {
    return List.of(choice, source.spec().choices());
  }

  private BuiltServer build(Source source, BuildRecipe recipe, Builder.Occasion occasion) {
    FetchedRevision fetched = source.fetched();
    if (fetched == null || recipe.steps().isEmpty()) {
      return builder(source).build(recipe, occasion);
    }
    // A commit is built once for all commands, unless the build is to get other variables.
    String variables = RelayCall.digest(List.of(new TreeMap<>(source.spec().env()).toString()));
    String earlier = fetched.notes().read(VARIABLES);
    Builder.Occasion wanted;
    if (fetched.modified()) {
      wanted = occasion;
    } else if (earlier.isEmpty()) {
      wanted = Builder.Occasion.FIRST;
    } else {
      wanted = earlier.equals(variables) ? Builder.Occasion.QUESTION : Builder.Occasion.SWAP;
    }
    // What a build makes in a cached checkout is all that may be deleted there later.
    BuiltServer server =
        new CheckoutChanges(fetched.checkout(), source.host(), source.services().secrets())
            .building(() -> builder(source).build(recipe, wanted));
    fetched.notes().write(VARIABLES, variables);
    return server;
  }
}
