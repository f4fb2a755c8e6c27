package dev.mcpswap.watch;

import dev.mcpswap.model.Regex;
import dev.mcpswap.project.SourceTree;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/**
 * Tells what a build wrote from what somebody saved while it ran, among the files that git does not
 * ignore. A file in doubt counts as edited: that costs a build, where the other mistake would let a
 * call meet old code.
 *
 * @param known the files that the build writes
 * @param edited those that have changed between builds, and so are somebody's own
 * @param doubtful those that changed during the last build, and may be either
 */
record Products(Set<String> known, Set<String> edited, Set<String> doubtful) {
  static final Products NONE = new Products(Set.of(), Set.of(), Set.of());

  /**
   * What is known after one more build.
   *
   * @param built the sources as the build before took them
   */
  Products after(Snapshot built, Snapshot before, Snapshot after, SharedBuild.Reason reason) {
    Set<String> during = before.touchedIn(after);
    Set<String> nowKnown = new HashSet<>(known);
    Set<String> nowEdited = new HashSet<>(edited);
    for (String file : built.files().isEmpty() ? Set.<String>of() : built.changedIn(before)) {
      if (known.contains(file)) {
        nowKnown.removeAll(during.contains(file) ? Set.of() : Set.of(file));
      } else if (!doubtful.contains(file) && !isNamedLikeOne(file)) {
        nowEdited.add(file);
      }
    }
    Set<String> nowDoubtful = new HashSet<>();
    for (String file : during) {
      boolean created = before.stamp(file).hasSameContent(Stamp.MISSING);
      boolean sameAgain = before.stamp(file).hasSameContent(after.stamp(file));
      // An agent that waits for its call edits nothing.
      boolean again = doubtful.contains(file) && (sameAgain || reason == SharedBuild.Reason.CALL);
      boolean isProduct =
          again || isNamedLikeOne(file) || (created && reason == SharedBuild.Reason.SWAP);
      if (isProduct && !nowEdited.contains(file)) {
        nowKnown.add(file);
      } else if (!nowKnown.contains(file)) {
        nowDoubtful.add(file);
      }
    }
    return new Products(nowKnown, nowEdited, nowDoubtful);
  }

  private static boolean isNamedLikeOne(String file) {
    return SourceTree.isAmongProducts(Path.of(file)) && !Regex.matches(file, "(.*/)?src/.*");
  }
}
