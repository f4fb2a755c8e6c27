package dev.mcpswap.agent.entry;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import java.util.List;

/** A {@code command} that its agent takes for a whole command line. */
final class SplitCommand {
  /** Quotes go only if they open the word, and nothing escapes them. */
  private static final String WORD = "(?s)([\"'])(.*?)\\1|(?:[^\\s\"']++|([\"']).*?\\3)++";

  private SplitCommand() {}

  static List<Value.Text> words(Value.Text command) {
    return Regex.of(WORD)
        .matcher(command.text())
        .results()
        .map(word -> Value.of(word.group(word.group(1) == null ? 0 : 2)))
        .toList();
  }

  /** A spelling of {@code program} that stays one word. */
  static Value.Text quoted(Value.Text program) {
    String text = program.text();
    if (Regex.matches(text, "[^\\s\"']*")) {
      return program;
    }
    if (text.contains("\"") && text.contains("'")) {
      throw new Problem("a command with both kinds of quotes would be split; use another path");
    }
    String quote = text.contains("\"") ? "'" : "\"";
    return Value.of(quote + text + quote);
  }
}
