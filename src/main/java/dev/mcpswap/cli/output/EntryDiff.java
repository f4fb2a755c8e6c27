package dev.mcpswap.cli.output;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.Patch;
import dev.mcpswap.cli.output.Terminal.Colour;
import dev.mcpswap.command.swap.SwapReport;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.splice.Document;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A unified diff of one entry. It is made from the entry's values, not from the file's text, where
 * other entries and comments may hold secrets on the very same line.
 */
public final class EntryDiff {
  private EntryDiff() {}

  public static List<String> between(Path config, KeyPath path, SwapReport.Edit edit) {
    Format format = edit.format();
    Value before = Redactor.maskEntry(edit.before());
    Value after =
        markChanged(before, Redactor.maskEntry(edit.after()), edit.before(), edit.after());
    List<String> old = Document.render(format, path, before);
    Patch<String> patch = DiffUtils.diff(old, Document.render(format, path, after));
    String file = config.toString();
    return UnifiedDiffUtils.generateUnifiedDiff(file, file, old, patch, 3);
  }

  public static void print(List<String> diff, Terminal terminal) {
    diff.forEach(line -> terminal.print(Colour.ofSign(line.charAt(0)), line));
    if (!diff.isEmpty()) {
      terminal.print("");
    }
  }

  /** A secret that changes would otherwise look the same on both sides. */
  private static Value markChanged(Value shownBefore, Value shown, Value before, Value after) {
    if (shown instanceof Value.Table) {
      Value marked = shown;
      for (String key : shown.members().keySet()) {
        marked =
            marked.with(
                key,
                markChanged(shownBefore.get(key), shown.get(key), before.get(key), after.get(key)));
      }
      return marked;
    }
    if (!shown.equals(shownBefore) || before.equals(after)) {
      return shown;
    }
    UnaryOperator<String> mark = text -> text.replace(Redactor.MASK, Redactor.MASK + " (changed)");
    return shown
        .string()
        .<Value>map(text -> Value.of(mark.apply(text)))
        .orElseGet(() -> Value.strings(shown.stringItems().stream().map(mark).toList()));
  }
}
