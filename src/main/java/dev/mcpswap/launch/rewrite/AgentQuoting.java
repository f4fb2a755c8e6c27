package dev.mcpswap.launch.rewrite;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.LaunchLine;
import dev.mcpswap.core.cmdline.ShellScript;
import dev.mcpswap.core.secrets.Redactor;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Spells a launch's words for one agent. If the launch stands in a shell's script, the words that
 * stay keep their quotes, and new ones get theirs.
 */
final class AgentQuoting {
  private final CLIInfo cli;
  private final List<Value.Text> entryWords;
  private final LaunchLine line;
  private final List<Value.Text> words = new ArrayList<>();

  /** By identity, so that an argument which reads like an operator is still quoted. */
  private final IdentityHashMap<Value.Text, String> inScript = new IdentityHashMap<>();

  AgentQuoting(CLIInfo cli, List<Value.Text> entryWords, LaunchLine line) {
    this.cli = cli;
    this.entryWords = entryWords;
    this.line = line;
    if (line.script() == null) {
      words.addAll(entryWords);
    } else {
      for (ShellScript.Token token : line.script().tokens()) {
        words.add(Value.of(token.text()));
        inScript.put(words.get(words.size() - 1), token.spelling());
      }
    }
  }

  /** The old command's words from {@code from} up to {@code to}, as they are written. */
  List<Value.Text> old(int from, int to) {
    return words.subList(from, to);
  }

  /** An old word with another text, whose variables are still to be expanded. */
  Value.Text changed(Value.Text old, String text) {
    if (text.equals(old.text())) {
      return old;
    }
    Value.Text word = new Value.Text(text, old.inert());
    String spelling = inScript.get(old);
    if (spelling != null) {
      boolean assigns = Regex.matches(spelling, "(?s)\\w+=.*");
      String name = assigns ? spelling.substring(0, spelling.indexOf('=') + 1) : "";
      String value = text.substring(name.length());
      boolean expands = value.contains("$") && !spelling.contains("'") && old.text().contains("$");
      String quoted =
          expands ? '"' + value.replaceAll("[\"\\\\`]", "\\\\$0") + '"' : Shell.forScript(value);
      inScript.put(word, name + quoted);
    }
    return word;
  }

  /** The entry's words, with {@code command} in the place of the old one. */
  List<Value.Text> entryWith(List<Value.Text> command) {
    if (line.scriptAt() <= 0 || line.beyond() != null) {
      return command;
    }
    List<Value.Text> all = new ArrayList<>(entryWords);
    if (!command.equals(words)) {
      List<String> script =
          command.stream()
              .map(word -> inScript.getOrDefault(word, Shell.forScript(word.text())))
              .toList();
      all.set(line.scriptAt(), Value.of(String.join(" ", script)));
    }
    return all;
  }

  List<Value.Text> literals(List<String> texts) {
    return IntStream.range(0, texts.size())
        .mapToObj(
            i ->
                literal(
                    texts.get(i),
                    Expansion.Field.COMMAND_LINE,
                    () -> "`" + Redactor.maskWords(texts).get(i) + "`"))
        .toList();
  }

  /** A spelling that the agent turns into exactly {@code text}. */
  Value.Text literal(String text, Expansion.Field field, Supplier<String> what) {
    Optional<Value.Text> spelled = cli.launchRules().expansion().literal(text, field);
    if (spelled.isPresent()) {
      return spelled.get();
    }
    String where = (text.contains("$") ? "`$`" : "`~`") + " in " + what.get();
    String advice = "use a path or value without one";
    throw new Problem(
        cli.name() + " would expand the " + where + ", and has no way to escape it; " + advice);
  }
}
