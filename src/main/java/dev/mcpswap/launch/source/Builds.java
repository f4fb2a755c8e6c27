package dev.mcpswap.launch.source;

import dev.mcpswap.checkout.build.Builder;
import dev.mcpswap.checkout.fetch.CheckoutChanges;
import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Choices;
import dev.mcpswap.host.Host;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The builds of one checkout in one run. Most entries need the same, which is built once. */
final class Builds {
  private final Services services;
  private final @Nullable FetchedRevision fetched;
  private final Map<String, Builder> byJdk = new HashMap<>();
  private final Map<List<List<String>>, BuiltServer> built = new HashMap<>();

  Builds(Services services, @Nullable FetchedRevision fetched) {
    this.services = services;
    this.fetched = fetched;
  }

  Builder builder(Source source) {
    SourceSpec spec = source.spec();
    Path folder = source.project().folder();
    Host host = spec.surroundings(source.host());
    return byJdk.computeIfAbsent(
        String.valueOf(spec.choices().javaHome()),
        any -> new Builder(folder, host, spec.timeout(), services.secrets(), services.progress()));
  }

  BuiltServer once(Source source, BuildChoice choice, Builder.Occasion occasion) {
    Choices choices = source.spec().choices();
    List<String> chosen =
        List.of(String.valueOf(choices.entry()), String.valueOf(choices.javaHome()));
    return built.computeIfAbsent(
        List.of(choice.key(), chosen, choices.command()),
        any -> {
          BuildRecipe recipe = source.recipe(choice);
          Supplier<BuiltServer> build = () -> builder(source).build(recipe, occasion);
          // What a build makes in a cached checkout is all that may be deleted there later.
          return fetched == null || recipe.steps().isEmpty()
              ? build.get()
              : new CheckoutChanges(fetched.checkout(), services.host(), services.secrets())
                  .building(build);
        });
  }
}
