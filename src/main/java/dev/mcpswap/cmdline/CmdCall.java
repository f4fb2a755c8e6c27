package dev.mcpswap.cmdline;

import dev.mcpswap.model.Regex;
import dev.mcpswap.model.Value;
import java.util.List;

/** {@code cmd /c}, which on Windows stands before many a launch only so that a shim starts. */
public final class CmdCall {
  private static final String SPECIAL = "(?s).*[&|<>^%].*";

  private CmdCall() {}

  /** The launch without it, unless that needs {@code cmd} for a variable or a second command. */
  public static List<Value.Text> unwrapped(List<Value.Text> words) {
    List<String> texts = Value.array(words).stringItems();
    int at = launchAt(texts);
    if (at == 0 || texts.stream().skip(at).anyMatch(word -> Regex.matches(word, SPECIAL))) {
      return words;
    }
    if (at < words.size() - 1 || Regex.matches(texts.get(at), "(?i)[a-z]:[^\"]*\\.(cmd|bat|exe)")) {
      return words.subList(at, words.size());
    }
    // The whole line in one word.
    return Regex.of("(?:\"[^\"]*+\"|[^\\s\"])++")
        .matcher(texts.get(at))
        .results()
        .map(word -> new Value.Text(word.group().replace("\"", ""), words.get(at).inert()))
        .toList();
  }

  /** Where the words that {@code cmd} is to run start; 0 if this is no such call. */
  public static int launchAt(List<String> words) {
    if (words.size() < 3 || !words.get(1).startsWith("/") || !Runners.is(words.get(0), "cmd")) {
      return 0;
    }
    int at = 1;
    while (at < words.size() - 2 && Regex.matches(words.get(at), "(?i)/[dsq]")) {
      at++;
    }
    if (!words.get(at++).equalsIgnoreCase("/c")) {
      return 0;
    }
    return at < words.size() - 1 && words.get(at).equalsIgnoreCase("call") ? at + 1 : at;
  }
}
