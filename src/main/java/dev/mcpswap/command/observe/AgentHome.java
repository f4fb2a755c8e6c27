package dev.mcpswap.command.observe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Condition;
import dev.mcpswap.agent.ScriptedRun;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.RunKey;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.process.Shims;
import dev.mcpswap.model.ScriptedModel;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A throwaway home in which an agent has a scripted model, one server and nothing of the user's.
 *
 * @param host the agent's variables and folder
 * @param arguments those that make it ask the model
 */
public record AgentHome(CLIInfo cli, Host host, List<String> arguments) {
  /** What a program needs to run at all. Any other variable may hold a key, or lead to a config. */
  private static final String OF_THE_SYSTEM =
      "LANG|LC_\\w+|TZ|USER|LOGNAME|SHELL|LD_LIBRARY_PATH|NIX_LD\\w*"
          + "|COMSPEC|PATHEXT|SYSTEMROOT|SYSTEMDRIVE|WINDIR|PROGRAMFILES|USERNAME|\\w+_GIT_BASH_PATH";

  /** Fills the empty {@code folder}. */
  public static AgentHome create(
      CLIInfo cli, Path folder, Host user, ScriptedModel model, String server, Value entry) {
    ScriptedRun run = requireNonNull(cli.scriptedRun());
    Host bare = user.withEnv(variables(cli, folder, user, model)).in(folder.resolve("work"));
    Path config = InstalledAgent.locate(cli, bare).config();
    Map<String, String> blanks =
        Map.of(
            ScriptedRun.URL,
            model.url(),
            ScriptedRun.KEY,
            model.key(),
            ScriptedRun.PROMPT,
            ScriptedModel.PROMPT,
            ScriptedRun.CONFIG,
            config.toString(),
            Condition.SERVER,
            server);
    UnaryOperator<String> filled =
        text ->
            Regex.of("<\\w+>")
                .matcher(text)
                .replaceAll(
                    blank ->
                        Matcher.quoteReplacement(
                            blanks.getOrDefault(blank.group(), blank.group())));

    Value settings =
        Json.parse(filled.apply(run.settings()))
            .with(
                cli.config().containers().get(0).child(server),
                entry.mergedWith(Json.parse(run.entry())));
    Document document = Document.parse(cli.config().format(), new byte[0]);
    for (Map.Entry<String, Value> setting : settings.members().entrySet()) {
      document = document.with(KeyPath.of(setting.getKey()), setting.getValue());
    }
    write(config, new String(document.bytes(), UTF_8));
    run.files().forEach((name, json) -> write(config.resolveSibling(name), filled.apply(json)));
    isolate(bare.cwd());

    Map<String, String> own =
        words(run.variables())
            .map(filled)
            .map(assignment -> assignment.split("=", 2))
            .collect(Collectors.toMap(sides -> sides[0], sides -> sides[1]));
    return new AgentHome(cli, bare.withMore(own), words(run.arguments()).map(filled).toList());
  }

  /** The agent's program, and then {@code rest}. */
  List<String> command(List<String> rest) {
    return Stream.concat(Stream.of(requireNonNull(cli.binary())), rest.stream()).toList();
  }

  private static Map<String, String> variables(
      CLIInfo cli, Path folder, Host user, ScriptedModel model) {
    Map<String, String> env = new HashMap<>(user.env());
    env.keySet().removeIf(name -> !Regex.matches(name, OF_THE_SYSTEM));
    env.put("PATH", Shims.pathWithout(user, "node", requireNonNull(cli.binary())));
    Stream.of("HOME", "USERPROFILE").forEach(name -> env.put(name, folder.toString()));
    env.put("APPDATA", folder.resolve("AppData/Roaming").toString());
    env.put("LOCALAPPDATA", folder.resolve("AppData/Local").toString());
    write(folder.resolve("tmp/.keep"), "");
    Stream.of("TMPDIR", "TEMP", "TMP")
        .forEach(name -> env.put(name, folder.resolve("tmp").toString()));
    // Whatever else it asks for ends at the model, which refuses it.
    Stream.of("HTTP_PROXY", "HTTPS_PROXY").forEach(name -> env.put(name, model.url()));
    env.putAll(Map.of("NO_PROXY", RunKey.LOOPBACK, "DO_NOT_TRACK", "1", "NO_COLOR", "1"));
    return env;
  }

  /**
   * The temporary folder may lie in the user's home. Agents look upwards for settings as far as a
   * repository's root, and for variables as far as the first {@code .env}.
   */
  private static void isolate(Path work) {
    write(work.resolve(".git/HEAD"), "ref: refs/heads/main\n");
    Stream.of(".git/objects/info/packs", ".git/refs/heads/.keep", ".env")
        .forEach(file -> write(work.resolve(file), ""));
  }

  private static Stream<String> words(String line) {
    return Regex.of(" ").splitAsStream(line);
  }

  private static void write(Path file, String text) {
    try {
      Files.createDirectories(file.resolveSibling(""));
      Files.writeString(file, text);
    } catch (IOException e) {
      throw Problem.of("cannot write " + file, e);
    }
  }
}
