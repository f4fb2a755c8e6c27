package dev.mcpswap.cli.output.diff;

import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.command.inspect.Comparison;
import dev.mcpswap.core.Problem;
import dev.mcpswap.server.compare.Difference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Prints a comparison as a comment for a pull request. All that a server or the user wrote stands
 * in code that it cannot close, so that it makes no link, image, mention or HTML.
 */
public record DiffMarkdown(Terminal terminal) {
  private static final String TITLE = "### MCP server changes";

  /** GitHub takes a comment of up to 65,536 characters. */
  private static final int MAX_LISTED = 50_000;

  private static final int MAX_LINE = 1_000;
  private static final int MAX_DETAILS = 100;

  /** A comment too, so that an earlier one does not go on standing for this commit. */
  public void printFailure(Problem problem) {
    terminal.print(TITLE);
    terminal.printApart("**The two versions could not be compared.**");
    List<String> lines =
        problem.lines().stream()
            .limit(MAX_LISTED / MAX_LINE)
            .map(line -> oneLine(line.replace("\t", "    ")))
            .toList();
    printBlock("Error", "text", lines);
  }

  public void print(DiffText text) {
    Comparison comparison = text.comparison();
    terminal.print(TITLE);
    terminal.printApart("**" + text.verdict() + "** " + text.size());
    terminal.printApart("- Baseline: " + inline(comparison.baseline().description()));
    terminal.print("- Candidate: " + inline(comparison.candidate().description()));
    text.entry().ifPresent(entry -> terminal.print("- Arguments and env: " + inline(entry)));
    text.replay().ifPresent(replay -> terminal.print("- " + replay.summary()));
    if (comparison.caveat() != null) {
      terminal.print("- " + inline(comparison.caveat()));
    }

    int room = MAX_LISTED;
    int leftOut = 0;
    for (DiffText.Section section : text.sections(ReplayText::withoutData)) {
      List<String> shown = new ArrayList<>();
      for (String line : linesOf(section)) {
        room -= line.length() + 1;
        if (room >= 0) {
          shown.add(line);
        } else {
          leftOut++;
        }
      }
      printBlock(section.heading(), "diff", shown);
    }
    if (leftOut > 0) {
      terminal.printApart(
          leftOut + " more lines do not fit in a comment; `mcpswap diff` prints all.");
    }
  }

  /** What breaks comes first, so that it is not what gets left out. */
  private static List<String> linesOf(DiffText.Section section) {
    List<DiffText.Item> items = new ArrayList<>(section.items());
    items.sort(Comparator.comparing(item -> !item.breaking()));
    List<String> lines = new ArrayList<>();
    for (DiffText.Item item : items) {
      lines.add(oneLine((item.sign() == '~' ? '!' : item.sign()) + " " + item.title()));
      item.details().stream()
          .sorted(Comparator.comparing(detail -> !Difference.isBreaking(detail)))
          .limit(MAX_DETAILS)
          .forEach(detail -> lines.add(oneLine("    " + detail)));
      if (item.details().size() > MAX_DETAILS) {
        lines.add("    and " + (item.details().size() - MAX_DETAILS) + " more");
      }
    }
    return lines;
  }

  private void printBlock(String heading, String language, List<String> lines) {
    if (lines.isEmpty()) {
      return;
    }
    String fence = backticksBeyond(String.join("\n", lines), 3);
    List.of("", "#### " + heading, "", fence + language).forEach(terminal::print);
    lines.forEach(terminal::printEscaped);
    terminal.print(fence);
  }

  private static String inline(String text) {
    String line = oneLine(text);
    String ticks = backticksBeyond(line, 1);
    return ticks.length() == 1 ? ticks + line + ticks : ticks + " " + line + " " + ticks;
  }

  private static String oneLine(String text) {
    String line = Terminal.escape(text);
    return line.length() > MAX_LINE ? line.substring(0, MAX_LINE) + "..." : line;
  }

  private static String backticksBeyond(String text, int least) {
    int length = least;
    for (Matcher run = Pattern.compile("`+").matcher(text); run.find(); ) {
      length = Math.max(length, run.group().length() + 1);
    }
    return "`".repeat(length);
  }
}
