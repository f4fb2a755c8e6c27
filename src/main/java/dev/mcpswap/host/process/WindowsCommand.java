package dev.mcpswap.host.process;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.Host;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;

/**
 * Command lines on Windows. A program gets one string and splits it itself, and a {@code .cmd} or
 * {@code .bat} file, a shim, only starts through {@code cmd}, which has rules of its own.
 */
public final class WindowsCommand {
  /** What {@code cmd} acts on even inside an argument, and no escape survives a shim. */
  private static final String SPECIAL = "[&|<>^%\"\\r\\n]";

  private WindowsCommand() {}

  public static boolean isShim(String program) {
    return Regex.matches(program, "(?is).*\\.(cmd|bat)");
  }

  /** What has to stand before {@code program} for {@code cmd} to run it. */
  public static List<String> cmdFor(String program) {
    // Only a word with a space gets quotes, and without them cmd ends a program's name at these.
    if (!program.contains(" ") && Regex.matches(program, ".*[(),;=].*")) {
      String why = ", since its path has one of `( ) , ; =`; move it to a folder without one";
      throw new Problem("cmd cannot start " + program + why);
    }
    // If its line starts with a quote, cmd takes that one and the last one away.
    return program.contains(" ") ? List.of("cmd", "/c", "call") : List.of("cmd", "/c");
  }

  /** Throws, with the word's name, if {@code cmd} would change one of {@code words}. */
  public static void refuseWhatCmdChanges(List<String> words) {
    for (int i = 0; i < words.size(); i++) {
      Matcher special = Regex.of(SPECIAL).matcher(words.get(i));
      if (special.find()) {
        String word = Redactor.maskWords(words).get(i);
        String found = "`" + word + "` has a `" + special.group() + "`, which cmd would act on";
        String advice = "use a path or value without one, or pass it with --env";
        throw new Problem(found + ", and this launch only starts through cmd; " + advice);
      }
    }
  }

  /** The words to give to Java, so that the program at their start gets the others unchanged. */
  static List<String> forJava(List<String> words, Host host) {
    List<String> line = new ArrayList<>(words);
    if (isShim(words.get(0))) {
      refuseWhatCmdChanges(words);
      line.addAll(0, cmdFor(words.get(0)));
      line.set(0, host.variable("ComSpec").orElse("cmd.exe"));
      line.add(1, "/d");
    }
    line.replaceAll(word -> word.contains("\"") ? quoted(word) : word);
    return line;
  }

  /** Java quotes spaces, but would lose a quote. It leaves a word alone that is quoted already. */
  private static String quoted(String word) {
    String escaped = Regex.of("(\\\\*+)\"").matcher(word).replaceAll("$1$1\\\\\"");
    return '"' + Regex.replaceFirst(escaped, "(\\\\++)$", "$1$1") + '"';
  }
}
