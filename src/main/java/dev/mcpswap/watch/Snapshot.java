package dev.mcpswap.watch;

import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;

/** The sources at one moment, by their paths from the checkout's root. */
record Snapshot(Map<String, Stamp> files) {
  static final Snapshot EMPTY = new Snapshot(Map.of());

  Stamp stamp(String file) {
    return files.getOrDefault(file, Stamp.MISSING);
  }

  /** The files that are new, gone or of other content in {@code later}. */
  Set<String> changedIn(Snapshot later) {
    return differing(later, Stamp::hasSameContent);
  }

  /** Those, and the ones that were written again as they were. */
  Set<String> touchedIn(Snapshot later) {
    return differing(later, Stamp::isUntouched);
  }

  private Set<String> differing(Snapshot later, BiPredicate<Stamp, Stamp> same) {
    Set<String> found = new TreeSet<>();
    int shared = 0;
    for (Map.Entry<String, Stamp> file : later.files.entrySet()) {
      Stamp before = files.get(file.getKey());
      shared += before == null ? 0 : 1;
      if (!same.test(before == null ? Stamp.MISSING : before, file.getValue())) {
        found.add(file.getKey());
      }
    }
    if (shared < files.size()) {
      files.forEach(
          (file, stamp) -> {
            if (!later.files.containsKey(file) && !same.test(stamp, Stamp.MISSING)) {
              found.add(file);
            }
          });
    }
    return found;
  }
}
