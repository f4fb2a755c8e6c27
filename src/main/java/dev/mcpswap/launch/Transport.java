package dev.mcpswap.launch;

import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.agent.Dialect;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.Bridge;
import dev.mcpswap.launch.source.Overrides;
import dev.mcpswap.launch.source.Source;
import dev.mcpswap.launch.source.SourceSpec;
import java.util.Collection;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a server is reached through a bridge, before it has been started. A start that
 * shows otherwise has the last word.
 */
public final class Transport {
  private Transport() {}

  /**
   * The bridge that {@code built} needs, if any.
   *
   * @param target the entry whose arguments it gets; null without one
   */
  public static Optional<Bridge> expected(
      Source source, BuiltServer built, @Nullable Target target) {
    SourceSpec spec = source.spec();
    if (spec.url() != null) {
      return Optional.of(new Bridge(spec.url(), null)).filter(any -> spec.watches());
    }
    return Optional.of(source)
        .filter(any -> isSaid(source, built) || isLikely(source, target))
        .map(any -> overHttp(source, target));
  }

  /** The bridge of a source that is known to speak HTTP. A port that the user has set stays. */
  public static Bridge overHttp(Source source, @Nullable Target target) {
    Optional<Value.Text> own =
        Optional.ofNullable(target)
            .map(
                entry ->
                    entry
                        .agent()
                        .cli()
                        .dialect()
                        .env(entry.current().or(entry.template()))
                        .get("PORT"));
    String port =
        Optional.ofNullable(source.overrides().env().get("PORT"))
            .or(() -> own.map(Value.Text::text))
            .filter(given -> Regex.matches(given, "[1-9]\\d{0,4}"))
            .orElse(Bridge.PORT);
    Project project = source.project();
    return new Bridge(
        requireNonNullElse(project.settings().url(), Bridge.ANY_PORT.replace(Bridge.PORT, port)),
        project.folder().toString());
  }

  /** Whether the user, the settings or the launch itself says so. */
  private static boolean isSaid(Source source, BuiltServer built) {
    Overrides given = source.overrides();
    return source.project().settings().url() != null
        || !given.headers().isEmpty()
        || Stream.of(built.words(), given.arguments(), given.env().values())
            .flatMap(Collection::stream)
            .anyMatch(word -> word.contains(Bridge.PORT));
  }

  private static boolean isLikely(Source source, @Nullable Target target) {
    if (target == null) {
      return source.namesOnlyHttp();
    }
    Dialect dialect = target.agent().cli().dialect();
    // Arguments may choose stdio, so what an earlier swap has found holds only without new ones.
    boolean wasFound =
        dialect.bridge(target.current()).filter(bridge -> bridge.folder() != null).isPresent()
            && source.spec().arguments() == null;
    return wasFound || (!target.rewrite().wasACommand() && source.namesOnlyHttp());
  }
}
