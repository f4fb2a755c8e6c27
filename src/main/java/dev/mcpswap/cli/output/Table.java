package dev.mcpswap.cli.output;

import dev.mcpswap.cli.output.Terminal.Colour;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rows of text in aligned columns. */
public final class Table {
  private final List<List<Cell>> rows = new ArrayList<>();

  private final Map<Integer, List<String>> below = new HashMap<>();

  /** A cell that has a colour on a terminal. */
  record Cell(String text, Colour colour) {}

  public void add(Object... cells) {
    List<Cell> row = new ArrayList<>();
    for (Object each : cells) {
      Cell cell = each instanceof Cell coloured ? coloured : new Cell(each.toString(), Colour.NONE);
      row.add(new Cell(Terminal.escape(cell.text()), cell.colour()));
    }
    rows.add(row);
  }

  /** Lines that follow the last row, outside the columns. */
  void addBelow(List<String> lines) {
    below.put(rows.size() - 1, lines);
  }

  public void print(Terminal terminal) {
    int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
    for (List<Cell> row : rows) {
      Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).text().length()));
    }
    for (int at = 0; at < rows.size(); at++) {
      List<Cell> row = rows.get(at);
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < row.size(); column++) {
        Cell cell = row.get(column);
        line.append(terminal.painted(cell.colour(), cell.text()))
            .append(" ".repeat(widths[column] - cell.text().length() + 2));
      }
      terminal.printEscaped(line.toString().stripTrailing());
      below.getOrDefault(at, List.of()).forEach(terminal::print);
    }
  }
}
