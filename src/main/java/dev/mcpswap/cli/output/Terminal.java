package dev.mcpswap.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Progress;
import dev.mcpswap.splice.json.Json;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Results go to standard output, and all else to standard error. Every line is printed with its
 * control characters escaped, since most hold text from configs, servers or pull requests.
 */
public final class Terminal implements Progress {
  private static final Pattern UNBREAKABLE = Pattern.compile("(?:`[^`]*+`|[^ ])++");

  private static final int PIPED_COLUMNS = 160;

  private final CheckedOutput checked;
  private final PrintStream out;
  private final PrintStream err;
  private final BufferedReader answers;
  private final Capabilities can;
  private boolean printedJson;
  private boolean verbose;

  /**
   * Which streams are terminals.
   *
   * @param columns where to wrap sentences on a terminal
   */
  public record Capabilities(
      boolean input, boolean output, boolean errors, boolean colour, int columns) {}

  /** The colours in use. */
  public enum Colour {
    NONE(0),
    RED(31),
    GREEN(32),
    YELLOW(33),
    CYAN(36);

    private final int code;

    Colour(int code) {
      this.code = code;
    }

    /** Of a line that starts with {@code sign} in a diff. */
    public static Colour ofSign(char sign) {
      return switch (sign) {
        case '+' -> GREEN;
        case '-' -> RED;
        case '~' -> YELLOW;
        case '@' -> CYAN;
        default -> NONE;
      };
    }
  }

  public Terminal(InputStream in, OutputStream out, OutputStream err, Capabilities can) {
    this.answers = new BufferedReader(new InputStreamReader(in, UTF_8));
    this.checked = new CheckedOutput(out);
    this.out = new PrintStream(new BufferedOutputStream(checked), false, UTF_8);
    this.err = new PrintStream(err, true, UTF_8);
    this.can = can;
  }

  /** Java 17 cannot tell which streams are terminals, so the launcher says. */
  public static Terminal ofProcess(Host host) {
    String terminals = System.getProperty("mcpswap.terminals", "ask");
    boolean capable = !"dumb".equals(host.env().get("TERM"));
    int columns = Integer.getInteger("mcpswap.columns", 0);
    return new Terminal(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        new Capabilities(
            terminals.contains("0") || (terminals.equals("ask") && hasConsole()),
            terminals.contains("1"),
            terminals.contains("2") && capable,
            capable && !host.isSet("NO_COLOR"),
            columns < 40 ? 80 : columns));
  }

  /** All that can be known without a launcher, or from that of Windows. */
  @SuppressWarnings(
      "SystemConsoleNull") // JDK 22 always has one. A question then gets no answer, which means no.
  private static boolean hasConsole() {
    return System.console() != null;
  }

  public void setVerbose(boolean wanted) {
    verbose = wanted;
  }

  public boolean isVerbose() {
    return verbose;
  }

  /** How long a line of the result should be. */
  int columns() {
    return can.output() ? can.columns() : PIPED_COLUMNS;
  }

  /** A line of the result, as it is. */
  public void print(String line) {
    print(Colour.NONE, line);
  }

  public void print(Colour colour, String line) {
    out.println(painted(colour, escape(line)));
  }

  /** A line of the result, after an empty one. */
  public void printApart(String line) {
    print("");
    print(line);
  }

  /** Text that is escaped already, in a colour if the result goes to a terminal. */
  String painted(Colour colour, String escaped) {
    return paint(colour, escaped, can.output());
  }

  public void printEscaped(String line) {
    out.println(line);
  }

  /** A sentence of the result. On a terminal it is wrapped, and continues under its own start. */
  public void say(Colour colour, String lead, String text) {
    String start = escape(lead);
    out.println(painted(colour, start) + wrap(start.length(), escape(text), can.output()));
  }

  public void say(String text) {
    say(Colour.NONE, "", text);
  }

  public void json(Value fields) {
    printedJson = true;
    out.println(Json.pretty(Value.table().with("schema", Value.of(1)).mergedWith(fields)));
  }

  /** A result that is one list. */
  public void json(String key, List<Value> items) {
    json(Value.table().with(key, Value.array(items)));
  }

  /** One of a stream of objects. */
  public void jsonLine(Value fields) {
    printedJson = true;
    out.println(Json.compact(Value.table().with("schema", Value.of(1)).mergedWith(fields)));
  }

  /** False once a write to standard output has failed, as it does when its reader has left. */
  public boolean isRead() {
    return !checked.hasFailed();
  }

  public boolean hasPrintedJson() {
    return printedJson;
  }

  @Override
  public void note(String message) {
    report(Colour.NONE, "", message);
  }

  @Override
  public void warn(String message) {
    report(Colour.YELLOW, "warning: ", message);
  }

  public void error(Problem problem) {
    report(Colour.RED, "error: ", problem.getMessage());
    problem
        .details()
        .forEach(line -> err.println(("  " + escape(line.replace("\t", "    "))).stripTrailing()));
  }

  @Override
  public <T> T during(String activity, Supplier<T> work) {
    flush();
    Spinner spinner =
        can.errors()
            ? Spinner.inPlace(err, escape(activity), can.columns())
            : Spinner.lineByLine(err, escape(activity));
    try {
      return work.get();
    } finally {
      spinner.stop();
    }
  }

  @Override
  public Optional<Boolean> confirm(String question) {
    if (!can.input()) {
      return Optional.empty();
    }
    flush();
    err.print(escape(question) + " [y/N] ");
    err.flush();
    try {
      String answer = answers.readLine();
      return Optional.of(answer != null && answer.strip().matches("(?i)y(es)?"));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  public void flush() {
    out.flush();
  }

  /** Why the result has not reached its reader, if it has not. */
  public Optional<Problem> outputProblem() {
    flush();
    return checked.problem();
  }

  public static String escape(String text) {
    StringBuilder shown = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      // Besides the controls proper: what separates lines, or reverses the direction of text.
      boolean hidden =
          Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
      int letter = "\n\r\t".indexOf(c);
      if (letter >= 0) {
        shown.append('\\').append("nrt".charAt(letter));
      } else if (hidden) {
        shown.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        shown.append(c);
      }
    }
    return shown.toString();
  }

  private void report(Colour colour, String lead, String message) {
    flush();
    err.println(
        paint(colour, lead, can.errors()) + wrap(lead.length(), escape(message), can.errors()));
  }

  private String paint(Colour colour, String text, boolean isTerminal) {
    return colour != Colour.NONE && isTerminal && can.colour()
        ? "\033[" + colour.code + "m" + text + "\033[0m"
        : text;
  }

  private String wrap(int indent, String text, boolean isTerminal) {
    if (!isTerminal) {
      return text;
    }
    StringBuilder wrapped = new StringBuilder();
    int column = indent;
    // A command in backquotes stays on one line, so that it can be copied.
    for (String word : UNBREAKABLE.matcher(text).results().map(MatchResult::group).toList()) {
      if (column > indent) {
        boolean fits = column + 1 + word.length() <= can.columns();
        wrapped.append(fits ? " " : "\n" + " ".repeat(indent));
        column = fits ? column + 1 : indent;
      }
      wrapped.append(word);
      column += word.length();
    }
    return wrapped.toString();
  }
}
