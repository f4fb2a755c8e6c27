package dev.mcpswap.core.cmdline;

import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.core.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A command line in one string, split as a POSIX shell would. It is <em>plain</em> if it is one
 * command, after nothing but steps that set its folder and variables.
 */
public record ShellScript(List<Token> tokens) {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(&&|\\|\\||\\$\\(|\\d?[<>]++&?|[;|&()`\\n"
              + "])|(?:'[^']*+'|\"(?:\\\\.|[^\"\\\\])*+\"|\\\\.|(?!\\$\\()[^\\s;|&()<>`])++",
          Pattern.DOTALL);
  private static final Pattern QUOTED =
      Pattern.compile("'([^']*+)'|\"((?:\\\\.|[^\"\\\\])*+)\"|\\\\(.)", Pattern.DOTALL);

  /**
   * A word or an operator.
   *
   * @param text without its quotes; variables stay as they are written
   */
  public record Token(String text, String spelling, boolean isOperator) {}

  public static ShellScript of(String script) {
    List<Token> tokens = new ArrayList<>();
    Matcher token = TOKEN.matcher(script.replace("\\\n", "").strip());
    while (token.find()) {
      tokens.add(new Token(unquoted(token.group()), token.group(), token.group(1) != null));
    }
    if (!tokens.isEmpty() && tokens.get(tokens.size() - 1).spelling().equals(";")) {
      tokens.remove(tokens.size() - 1);
    }
    return new ShellScript(tokens);
  }

  public List<String> words() {
    return tokens.stream().map(Token::text).toList();
  }

  /** Where each command starts. */
  List<Integer> commandStarts() {
    return IntStream.range(0, tokens.size())
        .filter(i -> !tokens.get(i).isOperator() && (i == 0 || tokens.get(i - 1).isOperator()))
        .boxed()
        .toList();
  }

  int endOfCommand(int start) {
    return IntStream.range(start, tokens.size())
        .filter(i -> tokens.get(i).isOperator())
        .findFirst()
        .orElse(tokens.size());
  }

  /**
   * What there is besides the command at {@code start} and its preparation; empty if it is plain.
   */
  Optional<String> beyond(int start) {
    for (int at = 0; at < tokens.size(); at++) {
      if (tokens.get(at).isOperator() && !Regex.matches(tokens.get(at).spelling(), "&&|;|\\n")) {
        return Optional.of(spelling(at, tokens.size()));
      }
    }
    for (int from : commandStarts()) {
      int end = endOfCommand(from);
      boolean prepares =
          from < start
              && Regex.matches(
                  tokens.get(from).text(), "(?s)cd|export|source|\\.|set|unset|\\w+=.*");
      if (from != start && !prepares) {
        return Optional.of(spelling(from, end));
      }
      for (int i = from; i < end; i++) {
        // The script's own parameters, and the output of other commands.
        if (Regex.matches(tokens.get(i).spelling(), "(?s)#.*|[^']*(\\$\\{?[\\d@*]|\\$\\(|`).*")) {
          return Optional.of(spelling(i, end));
        }
      }
    }
    return Optional.empty();
  }

  private String spelling(int from, int to) {
    return String.join(" ", tokens.subList(from, to).stream().map(Token::spelling).toList());
  }

  private static String unquoted(String word) {
    return QUOTED.matcher(word).replaceAll(part -> Matcher.quoteReplacement(meaningOf(part)));
  }

  private static String meaningOf(MatchResult quoted) {
    return quoted.group(2) == null
        ? requireNonNullElse(quoted.group(1), quoted.group(3))
        : Regex.of("\\\\([\"\\\\$`])").matcher(quoted.group(2)).replaceAll("$1");
  }
}
