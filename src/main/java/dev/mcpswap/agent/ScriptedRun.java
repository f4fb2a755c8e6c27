package dev.mcpswap.agent;

import java.util.Map;

/**
 * How to have an agent ask a scripted model once, with no login, question, telemetry or update. The
 * model is described as one that can see images, and is offered all tools at once.
 *
 * <p>In each text, {@link #URL}, {@link #KEY}, {@link #PROMPT}, {@link #CONFIG} and {@link
 * Condition#SERVER} are filled in.
 *
 * @param arguments separated by spaces
 * @param variables assignments, separated by spaces
 * @param settings JSON for its config, in whatever format that is
 * @param entry JSON that is added to the server's entry
 * @param files further JSON files, by their names beside the config
 */
public record ScriptedRun(
    String arguments, String variables, String settings, String entry, Map<String, String> files) {
  /** The model's address, without a path. */
  public static final String URL = "<url>";

  public static final String KEY = "<key>";
  public static final String PROMPT = "<prompt>";

  /** The path of its config, which has the server's entry. */
  public static final String CONFIG = "<config>";

  public static ScriptedRun of(String arguments, String variables) {
    return new ScriptedRun(arguments, variables, "{}", "{}", Map.of());
  }

  public ScriptedRun withSettings(String json) {
    return new ScriptedRun(arguments, variables, json, entry, files);
  }

  public ScriptedRun withEntry(String json) {
    return new ScriptedRun(arguments, variables, settings, json, files);
  }

  public ScriptedRun withFile(String name, String json) {
    return new ScriptedRun(arguments, variables, settings, entry, Map.of(name, json));
  }
}
