package dev.mcpswap.core.cmdline;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;

/** {@code cmd /c}, which on Windows stands before many a launch only so that a shim starts. */
public final class CmdCall {
  private static final String NEEDS_CMD = "(?s).*[&|<>^%].*";

  private CmdCall() {}

  /** The launch without it, unless that needs {@code cmd} for a variable or a second command. */
  public static List<Value.Text> unwrapped(List<Value.Text> words) {
    List<String> texts = Value.array(words).stringItems();
    int at = launchAt(texts);
    if (at == 0 || texts.stream().skip(at).anyMatch(word -> Regex.matches(word, NEEDS_CMD))) {
      return words;
    }
    if (at < words.size() - 1 || Regex.matches(texts.get(at), "(?i)[a-z]:[^\"]*\\.(cmd|bat|exe)")) {
      return words.subList(at, words.size());
    }
    return split(texts.get(at)).stream()
        .map(word -> new Value.Text(word, words.get(at).inert()))
        .toList();
  }

  /** The words of a whole line that stands in one word and does need {@code cmd}. */
  static Optional<List<String>> script(List<String> words) {
    int at = launchAt(words);
    String line = at > 0 && at == words.size() - 1 ? words.get(at) : "";
    boolean needsCmd = line.contains(" ") && Regex.matches(line, NEEDS_CMD);
    return needsCmd ? Optional.of(split(line)) : Optional.empty();
  }

  private static List<String> split(String line) {
    Matcher words = Regex.of("[&|]++|(?:\"[^\"]*+\"|[^\\s\"&|])++").matcher(line);
    return words.results().map(word -> word.group().replace("\"", "")).toList();
  }

  /** Where the words that {@code cmd} is to run start; 0 if this is no such call. */
  public static int launchAt(List<String> words) {
    if (words.size() < 3 || !words.get(1).startsWith("/") || !Runners.is(words.get(0), "cmd")) {
      return 0;
    }
    int at = 1;
    while (at < words.size() - 2 && Regex.matches(words.get(at), "(?i)/([adqsu]|[efv]:off)")) {
      at++;
    }
    if (!words.get(at++).equalsIgnoreCase("/c")) {
      return 0;
    }
    return at < words.size() - 1 && words.get(at).equalsIgnoreCase("call") ? at + 1 : at;
  }
}
