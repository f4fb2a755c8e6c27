package dev.mcpswap.checkout.project;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.cmdline.ShellScript;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.splice.json.Json;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * What a project's image does by default, by the last stage of its Dockerfile.
 *
 * @param variables the names that it sets
 */
public record Dockerfile(List<String> entryPoint, List<String> command, Set<String> variables) {
  private static final Dockerfile NONE = new Dockerfile(List.of(), List.of(), Set.of());

  public static Dockerfile in(Path folder) {
    String text =
        FileContents.readOrEmpty(folder.resolve("Dockerfile"))
            + FileContents.readOrEmpty(folder.resolve("Containerfile"));
    Map<String, Dockerfile> stages = new HashMap<>();
    String name = "";
    Dockerfile stage = NONE;
    String joined = text.replaceAll("(?m)^\\s*#.*\\R?", "").replaceAll("\\\\[ \\t]*\\R", " ");
    for (String line : joined.lines().toList()) {
      String[] parts = line.strip().split("\\s+", 2);
      String rest = parts.length == 2 ? parts[1] : "";
      switch (parts[0].toUpperCase(Locale.ROOT)) {
        case "FROM" -> {
          stages.put(name, stage);
          List<String> words =
              List.of(rest.replaceAll("--\\S+\\s+", "").toLowerCase(Locale.ROOT).split("\\s+"));
          stage = stages.getOrDefault(words.get(0), NONE);
          name = words.get(words.size() - 1);
        }
        case "ENTRYPOINT" -> stage = new Dockerfile(words(rest), stage.command, stage.variables);
        case "CMD" -> stage = new Dockerfile(stage.entryPoint, words(rest), stage.variables);
        case "ENV" -> stage = stage.setting(ShellScript.of(rest).words());
        default -> {}
      }
    }
    return stage;
  }

  /** Takes {@code A=1 B=2}, or the older {@code A 1}. */
  private Dockerfile setting(List<String> words) {
    Set<String> names = new TreeSet<>(variables);
    boolean pairs = !words.isEmpty() && words.get(0).contains("=");
    words.stream()
        .limit(pairs ? words.size() : 1)
        .filter(word -> !pairs || word.contains("="))
        .forEach(word -> names.add(word.replaceFirst("(?s)=.*", "")));
    return new Dockerfile(entryPoint, command, names);
  }

  /** What is no JSON array is a script for the shell. */
  private static List<String> words(String instruction) {
    try {
      return Json.parse(instruction).stringItems();
    } catch (Problem notJson) {
      return List.of("sh", "-c", instruction);
    }
  }
}
