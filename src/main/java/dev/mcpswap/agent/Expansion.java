package dev.mcpswap.agent;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How an agent rewrites the strings of an entry before it uses them, and how to keep it from that.
 */
public enum Expansion {
  NONE,
  /** {@code ${V}} and {@code ${V:-default}}. */
  BRACED,
  /** Like {@link #BRACED}, but the server does not start if one is unset. */
  BRACED_OR_FAIL,
  /** Like {@link #BRACED_OR_FAIL}, in env alone. */
  BRACED_IN_ENV,
  /**
   * Like {@link #BRACED_OR_FAIL}, and a whole value of {@code $env:V}; in env, only values that
   * start with one.
   */
  BRACED_OR_PREFIXED,
  /** {@code ${V}} for names in capitals, with {@code $${V}} to keep one. */
  BRACED_CAPITALS,
  /** {@code $V} and {@code ${V}}. */
  SHELL,
  /** {@code $V}, {@code ${V}} and {@code ${V:-default}}. */
  SHELL_WITH_DEFAULTS,
  /** Like {@link #SHELL_WITH_DEFAULTS}, where unset becomes empty, and {@code $(command)}. */
  SHELL_AND_COMMANDS,
  /** Like {@link #SHELL_WITH_DEFAULTS}; then once more in env, where unset becomes empty. */
  SHELL_AND_ENV_AGAIN,
  /** Like {@link #SHELL_WITH_DEFAULTS} twice over, with {@code $$} for a dollar sign each time. */
  SHELL_TWICE,
  /**
   * Like {@link #BRACED}, with {@code ${env:V}}, {@code ${userHome}}, {@code ${workspaceFolder}},
   * and a leading {@code ~/} in the command line.
   */
  EDITOR_VARIABLES,
  /** Like {@link #EDITOR_VARIABLES} without the bare {@code ${V}}; unset becomes empty. */
  EDITOR_ENV,
  /** <code>{env:V}</code> and <code>{file:path}</code>, in the raw text before it is parsed. */
  RAW_TEXT,
  /** A leading {@code ~/} in the command line; in env, variables and a leading {@code !command}. */
  TILDE_AND_COMMANDS;

  /** The part of an entry that a string stands in. Headers count as env. */
  public enum Field {
    COMMAND_LINE,
    ENV
  }

  /** What an expansion can draw on. */
  public interface Surroundings {
    Optional<String> variable(String name);

    Path workspace();

    String home();

    String readFile(String path);

    String runShell(String command);
  }

  private static final String BRACED_NAME = "\\$\\{(\\w+)(?::-([^}]*))?}";
  private static final String ANY_NAME = BRACED_NAME + "|\\$(\\w+)";

  private static final String CAPITALS = "\\$\\{([A-Z_][A-Z0-9_]*)}";
  private static final String EDITOR_NAME = "\\$\\{env:(\\w+)}";

  /** A spelling that the agent turns into exactly {@code text}; empty if there is none. */
  public Optional<Value.Text> literal(String text, Field field) {
    return switch (this) {
      case NONE -> Optional.of(Value.of(text));
      case BRACED, BRACED_OR_FAIL -> unless("\\$\\{.*}", text);
      case BRACED_IN_ENV ->
          field == Field.ENV ? BRACED.literal(text, field) : NONE.literal(text, field);
      case BRACED_OR_PREFIXED -> unless("\\$\\{.*}|^\\$env:", text);
      case BRACED_CAPITALS -> Optional.of(Value.of(text.replaceAll(CAPITALS, "\\$$0")));
      case SHELL_AND_COMMANDS -> unless("\\$", text);
      case EDITOR_VARIABLES, EDITOR_ENV ->
          unless(field == Field.ENV ? "\\$\\{.*}" : "\\$\\{.*}|^~(/|$)", text);
      case SHELL, SHELL_WITH_DEFAULTS, SHELL_AND_ENV_AGAIN -> unless("\\$(\\w|\\{.*})", text);
      case SHELL_TWICE -> Optional.of(Value.of(text.replace("$", "$$$$")));
      case RAW_TEXT ->
          Optional.of(new Value.Text(text, text.contains("{env:") || text.contains("{file:")));
      case TILDE_AND_COMMANDS ->
          field == Field.ENV
              ? Optional.of(Value.of(text.replace("$", "$$").replaceFirst("^!", "\\$!")))
              : unless("^~(/|$)", text);
    };
  }

  /** What the agent makes of {@code written}. */
  public String expand(Value.Text written, Field field, Surroundings around) {
    String text = written.text();
    return switch (this) {
      case NONE -> text;
      case BRACED -> orKept(BRACED_NAME, text, around);
      case BRACED_OR_FAIL -> variables(BRACED_NAME, text, around, Expansion::notSet);
      case BRACED_IN_ENV ->
          field == Field.ENV ? BRACED_OR_FAIL.expand(written, field, around) : text;
      case BRACED_OR_PREFIXED -> bracedOrPrefixed(text, field, around);
      case BRACED_CAPITALS -> replace("(\\$?)" + CAPITALS, text, match -> capitals(match, around));
      case SHELL_AND_COMMANDS ->
          variables(
              ANY_NAME + "|\\$\\(((?:[^()]|\\([^()]*\\))*+)\\)",
              text,
              around,
              other -> other.group(4) == null ? "" : around.runShell(other.group(4)).strip());
      case SHELL ->
          replace(
              "\\$(\\w+|\\{\\w+})",
              text,
              match -> around.variable(match.group().replaceAll("\\W", "")).orElse(match.group()));
      case SHELL_WITH_DEFAULTS -> orKept(ANY_NAME, text, around);
      case SHELL_AND_ENV_AGAIN -> {
        String once = orKept(ANY_NAME, text, around);
        yield field == Field.ENV
            ? variables("(?<!\\\\)(?:" + ANY_NAME + ")", once, around, unset -> "")
                .replace("\\$", "$")
            : once;
      }
      case SHELL_TWICE -> withEscapes(withEscapes(text, around), around);
      case EDITOR_VARIABLES ->
          inEditor(orKept(BRACED_NAME + "|" + EDITOR_NAME, text, around), field, around);
      case EDITOR_ENV -> inEditor(orEmpty(EDITOR_NAME, text, around), field, around);
      case RAW_TEXT -> written.inert() ? text : rawText(text, around);
      case TILDE_AND_COMMANDS -> tildeAndCommands(text, field, around);
    };
  }

  private static String capitals(Matcher match, Surroundings around) {
    boolean escaped = !match.group(1).isEmpty();
    return escaped
        ? match.group().substring(1)
        : around.variable(match.group(2)).orElse(match.group());
  }

  private static String withEscapes(String text, Surroundings around) {
    return variables(
        ANY_NAME + "|\\$\\$", text, around, kept -> kept.group().equals("$$") ? "$" : kept.group());
  }

  private static String bracedOrPrefixed(String text, Field field, Surroundings around) {
    if (field == Field.ENV && !text.startsWith("$")) {
      return text;
    }
    boolean optional = field == Field.ENV && text.matches(BRACED_NAME);
    return variables(
        BRACED_NAME + "|^\\$env:(\\w+)$", text, around, unset -> optional ? "" : notSet(unset));
  }

  private static String inEditor(String text, Field field, Surroundings around) {
    String known =
        text.replace("${userHome}", around.home())
            .replace("${workspaceFolder}", around.workspace().toString());
    return field == Field.ENV ? known : tilde(known, around);
  }

  private static String tilde(String text, Surroundings around) {
    return replace("^~(?=/|$)", text, tilde -> around.home());
  }

  private static String rawText(String text, Surroundings around) {
    String withVariables = orEmpty("\\{env:([^}]+)}", text, around);
    return replace("\\{file:([^}]+)}", withVariables, m -> around.readFile(m.group(1)).strip());
  }

  private static String tildeAndCommands(String text, Field field, Surroundings around) {
    if (field == Field.COMMAND_LINE) {
      return tilde(text, around);
    }
    if (text.startsWith("!")) {
      return around.runShell(text.substring(1)).strip();
    }
    Function<Matcher, String> otherwise =
        other -> other.group().matches("\\$[$!]") ? other.group().substring(1) : notSet(other);
    return variables(ANY_NAME + "|\\$[$!]", text, around, otherwise);
  }

  private static String notSet(Matcher variable) {
    String name = variable.group(variable.group(1) == null ? 3 : 1);
    throw new Problem("the entry uses the variable " + name + ", which is not set");
  }

  /** A variable that is not set stays as it is written. */
  private static String orKept(String syntax, String text, Surroundings around) {
    return variables(syntax, text, around, Matcher::group);
  }

  /** The variable is group 1 of {@code syntax}; one that is not set becomes empty. */
  private static String orEmpty(String syntax, String text, Surroundings around) {
    return replace(syntax, text, match -> around.variable(match.group(1)).orElse(""));
  }

  /** In {@code syntax}, group 1 or 3 is the name and group 2 the default. */
  private static String variables(
      String syntax, String text, Surroundings around, Function<Matcher, String> otherwise) {
    return replace(
        syntax,
        text,
        match ->
            Optional.ofNullable(match.group(match.group(1) == null ? 3 : 1))
                .flatMap(around::variable)
                .or(() -> Optional.ofNullable(match.group(2)))
                .orElseGet(() -> otherwise.apply(match)));
  }

  private static String replace(String syntax, String text, Function<Matcher, String> replacement) {
    Matcher match = Pattern.compile(syntax).matcher(text);
    StringBuilder out = new StringBuilder();
    while (match.find()) {
      match.appendReplacement(out, Matcher.quoteReplacement(replacement.apply(match)));
    }
    return match.appendTail(out).toString();
  }

  private static Optional<Value.Text> unless(String syntax, String text) {
    boolean expands = Pattern.compile(syntax, Pattern.DOTALL).matcher(text).find();
    return expands ? Optional.empty() : Optional.of(Value.of(text));
  }
}
