package dev.mcpswap.checkout.project;

import dev.mcpswap.checkout.project.ecosystem.Manifest;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.Bridge;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A repository's {@code .mcpswap.toml}, with the checkout's path filled in.
 *
 * @param build null to let the ecosystem build
 * @param command empty to let the ecosystem launch
 * @param args null to keep the entry's own arguments
 * @param ignore patterns, as git has them, of the files that are no sources
 * @param url where the server listens once it is started; null unless it is said to speak HTTP
 */
public record ProjectSettings(
    @Nullable String server,
    @Nullable String entry,
    @Nullable List<List<String>> build,
    List<String> command,
    @Nullable List<String> args,
    Map<String, String> env,
    List<String> ignore,
    @Nullable String url) {

  public static final String FILE = ".mcpswap.toml";

  private static final String PLACEHOLDER = "{repo}";
  private static final List<String> KEYS =
      List.of("server", "entry", "build", "command", "args", "env", "ignore", "url");

  /** The settings in {@code file}, for the checkout in {@code folder}. */
  static ProjectSettings read(Path file, Path folder) {
    Value all = Manifest.read(file);
    try {
      for (String key : all.members().keySet()) {
        if (!KEYS.contains(key)) {
          throw new Problem("unknown key `" + key + "`; the keys are " + String.join(", ", KEYS));
        }
      }
      Value given = all.get("command");
      Value command = given instanceof Value.Text ? Value.array(List.of(given)) : given;
      return new ProjectSettings(
          all.get("server").isPresent() ? text(all.get("server"), "server") : null,
          all.get("entry").isPresent() ? text(all.get("entry"), "entry") : null,
          all.get("build").isPresent() ? build(all.get("build"), folder) : null,
          words(command, "command", folder),
          all.get("args").isPresent() ? words(all.get("args"), "args", folder) : null,
          env(all.get("env"), folder),
          words(all.get("ignore"), "ignore", folder),
          all.get("url").isPresent() ? url(text(all.get("url"), "url")) : null);
    } catch (Problem problem) {
      throw problem.in(file);
    }
  }

  /**
   * A pull request can write this, and must not send the calls and the headers to another machine.
   */
  private static String url(String url) {
    if (!Regex.matches(
        url,
        "https?://(localhost|127\\.0\\.0\\.1|\\[::1]):(\\{port}|[1-9]\\d{0,4})(/[!-~&&[^{}]]*)?")) {
      throw new Problem(
          "`url` must name this machine and a port, as in "
              + Bridge.ANY_PORT
              + "/mcp; for a server that runs already, give --url");
    }
    return url;
  }

  private static List<List<String>> build(Value build, Path folder) {
    if (build instanceof Value.Text script) {
      return List.of(
          List.of("/bin/sh", "-c", withPathAsParameter(script.text()), "sh", folder.toString()));
    }
    boolean several =
        build instanceof Value.Array && build.items().stream().noneMatch(i -> i.items().isEmpty());
    return (several ? build.items() : List.of(build))
        .stream().map(step -> words(step, "build", folder)).toList();
  }

  /** The path reaches the shell as {@code $1}, so that nothing in it is taken as syntax. */
  private static String withPathAsParameter(String script) {
    StringBuilder out = new StringBuilder();
    char quote = 0;
    int i = 0;
    while (i < script.length()) {
      if (script.startsWith(PLACEHOLDER, i)) {
        String pause = quote == 0 ? "" : String.valueOf(quote);
        out.append(pause).append("\"$1\"").append(pause);
        i += PLACEHOLDER.length();
      } else {
        char c = script.charAt(i++);
        quote = c == quote ? 0 : quote == 0 && (c == '"' || c == '\'') ? c : quote;
        out.append(c);
      }
    }
    return out.toString();
  }

  private static List<String> words(Value array, String key, Path folder) {
    if (array.isPresent() && !array.equals(Value.strings(array.stringItems()))) {
      throw new Problem("`" + key + "` must be an array of strings");
    }
    return array.stringItems().stream()
        .map(w -> w.replace(PLACEHOLDER, folder.toString()))
        .toList();
  }

  private static Map<String, String> env(Value table, Path folder) {
    if (table.isPresent() && !(table instanceof Value.Table)) {
      throw new Problem("`env` must be a table");
    }
    Map<String, String> env = new LinkedHashMap<>();
    for (String name : table.members().keySet()) {
      env.put(name, text(table.get(name), "env." + name).replace(PLACEHOLDER, folder.toString()));
    }
    return env;
  }

  private static String text(Value value, String key) {
    return value.string().orElseThrow(() -> new Problem("`" + key + "` must be a string"));
  }
}
