package dev.mcpswap.agent.entry;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * A {@code command} and {@code args} that an agent joins with spaces and hands to a shell.
 *
 * <p>A line of plain and quoted words is read as those words. A line that needs the shell, for a
 * variable, a wildcard or a second command, is read as the shell's call, so that it is rewritten as
 * any other script is.
 */
final class ShellLine {
  private static final List<Value.Text> SHELL = List.of(Value.of("/bin/sh"), Value.of("-c"));
  private static final String PLAIN = "[\\w@%+=:,./\\P{ASCII}-]";
  private static final String QUOTED = "'([^']*+)'|\"([^\"$`\\\\]*+)\"|\\\\([^\\n])";

  /** What stands between spaces that are not quoted. */
  private static final String PART = "(?s)(?:'[^']*+'|\"(?:\\\\.|[^\"\\\\])*+\"|\\\\.|[^ ])++";

  /** First words that name no program. */
  private static final String SHELLS_OWN =
      "(?s)\\w+=.*|\\.|cd|command|eval|exec|export|set|source|unset";

  private ShellLine() {}

  static List<Value.Text> words(List<Value.Text> written) {
    String line = String.join(" ", Value.array(written).stringItems());
    List<Value.Text> parts = parts(line);
    String word = "(?:" + PLAIN + "|" + QUOTED + ")++";
    boolean needsShell =
        !parts.isEmpty()
            && (Regex.matches(parts.get(0).text(), SHELLS_OWN)
                || !parts.stream().allMatch(part -> Regex.matches(part.text(), word)));
    return needsShell
        ? List.of(SHELL.get(0), SHELL.get(1), Value.of(line))
        : parts.stream().map(ShellLine::unquoted).toList();
  }

  /** What has to be written for the shell to run {@code words}. */
  static List<Value.Text> spelling(List<Value.Text> words) {
    if (words.size() == 3 && words.subList(0, 2).equals(SHELL) && !words.get(2).text().isBlank()) {
      return parts(words.get(2).text());
    }
    List<Value.Text> spelled = new ArrayList<>();
    for (Value.Text word : words) {
      String text = word.text();
      boolean plain =
          Regex.matches(text, PLAIN + "+")
              && !(spelled.isEmpty() && Regex.matches(text, SHELLS_OWN));
      // A flag stays in front of the quotes, where it still marks its value as a secret.
      String flag = Regex.replaceFirst(text, "(?s)(-[\\w-]+=)?.*", "$1");
      String quoted = "'" + text.substring(flag.length()).replace("'", "'\\''") + "'";
      spelled.add(plain ? word : Value.of(flag + quoted));
    }
    return spelled;
  }

  private static List<Value.Text> parts(String line) {
    return Regex.of(PART).matcher(line).results().map(part -> Value.of(part.group())).toList();
  }

  private static Value.Text unquoted(Value.Text part) {
    return Value.of(Regex.of(QUOTED).matcher(part.text()).replaceAll("$1$2$3"));
  }
}
