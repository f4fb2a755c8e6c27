package dev.mcpswap.cli.output;

import dev.mcpswap.cli.output.Terminal.Colour;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows of text in aligned columns. */
public final class Table {
  private final List<List<Cell>> rows = new ArrayList<>();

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

  public void print(Terminal terminal) {
    int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
    for (List<Cell> row : rows) {
      Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).text().length()));
    }
    for (List<Cell> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int column = 0; column < row.size(); column++) {
        Cell cell = row.get(column);
        line.append(terminal.painted(cell.colour(), cell.text()))
            .append(" ".repeat(widths[column] - cell.text().length() + 2));
      }
      terminal.printEscaped(line.toString().stripTrailing());
    }
  }
}
