package dev.mcpswap.cli.output.diff;

import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.cli.output.Terminal.Colour;
import dev.mcpswap.command.inspect.Comparison;

/** Prints how two servers differ. */
public record DiffView(Terminal terminal) {
  public void print(DiffText text) {
    Comparison.Side before = text.comparison().baseline();
    Comparison.Side after = text.comparison().candidate();
    terminal.say(Colour.NONE, "Baseline:  ", before.description() + ": " + before.summary());
    terminal.say(Colour.NONE, "Candidate: ", after.description() + ": " + after.summary());

    text.entry()
        .ifPresent(entry -> terminal.say("Both with the arguments and env of " + entry + "."));
    for (DiffText.Section section :
        text.sections(replay -> replay.withAnswers(terminal.isVerbose()))) {
      terminal.printApart(section.heading());
      section.items().forEach(this::print);
    }
    terminal.printApart(text.size());
    text.replay().ifPresent(replay -> terminal.say(replay.summary()));
    terminal.print(text.verdict());
  }

  private void print(DiffText.Item item) {
    terminal.print(Colour.ofSign(item.sign()), "  " + item.sign() + " " + item.title());
    for (String detail : item.details()) {
      // The two sides of an answer stay one above the other, as they are.
      if (detail.startsWith("  - ") || detail.startsWith("  + ")) {
        terminal.print(Colour.ofSign(detail.charAt(2)), "      " + detail);
      } else {
        terminal.say(Colour.NONE, "      ", detail);
      }
    }
  }
}
