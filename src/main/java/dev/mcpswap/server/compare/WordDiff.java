package dev.mcpswap.server.compare;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import dev.mcpswap.splice.SharedEnds;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Shows the change to a long text on one line, as {@code ... some [-old-]{+new+} words ...}. */
public final class WordDiff {
  private static final int SHORT = 60;
  private static final int CONTEXT_WORDS = 6;
  private static final Pattern SPACE = Pattern.compile("\\s+");

  /** The search takes up to the square of this. A longer stretch is shown as replaced. */
  private static final int MAX_WORDS = 3000;

  private WordDiff() {}

  /** Whether the texts are too long to be compared by eye. */
  public static boolean suits(String before, String after) {
    return !before.isBlank()
        && !after.isBlank()
        && Math.max(before.length(), after.length()) > SHORT;
  }

  public static String between(String before, String after) {
    List<String> old = List.of(SPACE.split(before.strip(), -1));
    List<String> now = List.of(SPACE.split(after.strip(), -1));
    if (old.equals(now)) {
      return "changed only in white space, or in a masked secret";
    }
    SharedEnds same = SharedEnds.of(old, now);
    List<String> oldMiddle = old.subList(same.head(), old.size() - same.tail());
    List<String> newMiddle = now.subList(same.head(), now.size() - same.tail());
    List<String> shown = new ArrayList<>();
    int done = 0;
    for (AbstractDelta<String> delta : deltas(oldMiddle, newMiddle)) {
      int at = same.head() + delta.getSource().getPosition();
      shown.addAll(context(old.subList(done, at), !shown.isEmpty(), true));
      shown.add(marked("[-", delta.getSource(), "-]") + marked("{+", delta.getTarget(), "+}"));
      done = at + delta.getSource().size();
    }
    shown.addAll(context(old.subList(done, old.size()), true, false));
    return String.join(" ", shown);
  }

  private static List<AbstractDelta<String>> deltas(List<String> old, List<String> now) {
    return old.size() + now.size() > MAX_WORDS
        ? List.of(new ChangeDelta<>(new Chunk<>(0, old), new Chunk<>(0, now)))
        : DiffUtils.diff(old, now).getDeltas();
  }

  private static List<String> context(List<String> words, boolean afterOne, boolean beforeOne) {
    int head = afterOne ? CONTEXT_WORDS : 0;
    int tail = beforeOne ? CONTEXT_WORDS : 0;
    if (words.size() <= head + tail + 1) {
      return words;
    }
    List<String> kept = new ArrayList<>(words.subList(0, head));
    kept.add("...");
    kept.addAll(words.subList(words.size() - tail, words.size()));
    return kept;
  }

  private static String marked(String open, Chunk<String> words, String close) {
    return words.size() == 0 ? "" : open + String.join(" ", words.getLines()) + close;
  }
}
