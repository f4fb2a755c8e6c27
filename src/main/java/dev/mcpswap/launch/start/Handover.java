package dev.mcpswap.launch.start;

import dev.mcpswap.core.cmdline.LaunchFinder;
import dev.mcpswap.core.cmdline.ServerCommand;
import dev.mcpswap.core.secrets.Redactor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * All that one launch hands to the server's code.
 *
 * @param words the command line, as it is written
 * @param envKeys the variables that are set for it
 * @param inherited those of the caller's that it gets besides
 */
public record Handover(List<String> words, Set<String> envKeys, Map<String, String> inherited) {
  /** What is no secret itself, and brings one in: a variable or a file of them. */
  private static final Pattern LEADS_TO_SECRET =
      Pattern.compile("\\$\\{?\\w|\\{(env|file):|(^|[/=])\\.env\\b|^--env-file=|^dotenv/");

  /** What stands before the launch, safe to show; empty if nothing does. */
  public String wrappers() {
    ServerCommand command = LaunchFinder.any(words).command();
    return String.join(" ", Redactor.maskWords(command.words()).subList(0, command.start()));
  }

  /** The arguments that hold a secret or lead to one, each with its flag and safe to show. */
  public List<String> secretArguments() {
    ServerCommand command = LaunchFinder.any(words).command();
    List<String> all = command.words();
    List<String> masked = Redactor.maskWords(all);
    List<String> found = new ArrayList<>();
    for (int at = Math.max(1, command.start()); at < all.size(); at++) {
      String word = all.get(at);
      String flag = masked.get(at - 1);
      if (!masked.get(at).equals(word)
          || LEADS_TO_SECRET.matcher(word).find()
          || flag.equals("--env-file")) {
        boolean isValue = !word.startsWith("-") && flag.matches("--?\\w[\\w.-]*");
        found.add(isValue ? flag + " " + masked.get(at) : masked.get(at));
      }
    }
    return found;
  }
}
