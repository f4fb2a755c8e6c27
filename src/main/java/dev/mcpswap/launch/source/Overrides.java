package dev.mcpswap.launch.source;

import dev.mcpswap.core.Value;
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

  public Overrides referringTo(Map<String, Value.Text> variables) {
    return new Overrides(kind, arguments, env, variables, url, choosesLaunch, runsCheckout);
  }
}
