package dev.mcpswap.launch.source;

import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.checkout.project.ProjectSettings;
import dev.mcpswap.core.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user and the project's settings put in the place of an entry's own.
 *
 * @param references what is written for some of {@code env}, in the place of their values
 * @param url a running server, which takes the place of the whole launch
 * @param choosesLaunch whether they say what to run, so that the entry's own file or module does
 *     not count
 * @param runsCheckout whether the new launch runs from a checkout that paths can move to
 */
public record Overrides(
    Kind kind,
    List<String> arguments,
    Map<String, String> env,
    Map<String, Value.Text> references,
    @Nullable String url,
    Map<String, String> headers,
    boolean choosesLaunch,
    boolean runsCheckout) {
  /** Where the arguments come from, which decides whether later swaps keep them. */
  public enum Kind {
    /** Each entry keeps its own. */
    NONE,
    /** From the user. They last until the revert. */
    GIVEN,
    /** From one commit's settings, which they must not outlive. */
    FROM_SETTINGS,
    /** They belong to a given command, and nothing of the old launch is carried over. */
    WHOLE_LAUNCH
  }

  /**
   * The user beats the settings.
   *
   * @param command the whole launch; empty unless one is given
   */
  static Overrides of(SourceSpec spec, List<String> command, ProjectSettings settings) {
    if (spec.url() != null) {
      return new Overrides(
          Kind.WHOLE_LAUNCH,
          List.of(),
          Map.of(),
          Map.of(),
          spec.url(),
          spec.headers(),
          true,
          false);
    }
    Map<String, String> env = new LinkedHashMap<>(settings.env());
    env.putAll(spec.env());
    if (!command.isEmpty()) {
      return new Overrides(
          Kind.WHOLE_LAUNCH,
          command.subList(1, command.size()),
          env,
          Map.of(),
          null,
          spec.headers(),
          true,
          false);
    }
    boolean choosesLaunch =
        spec.follows()
            || spec.choices().entry() != null
            || settings.entry() != null
            || !settings.command().isEmpty();
    List<String> given = spec.arguments() == null ? settings.args() : spec.arguments();
    Kind kind =
        spec.arguments() != null ? Kind.GIVEN : given == null ? Kind.NONE : Kind.FROM_SETTINGS;
    List<String> arguments = requireNonNullElse(given, List.of());
    return new Overrides(
        kind, arguments, env, Map.of(), null, spec.headers(), choosesLaunch, !spec.follows());
  }

  public Overrides referringTo(Map<String, Value.Text> variables) {
    return new Overrides(
        kind, arguments, env, variables, url, headers, choosesLaunch, runsCheckout);
  }
}
