package dev.mcpswap.checkout.sources;

import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;

/** The sources at one moment, by their paths from the checkout's root. */
public record SourceSnapshot(Map<String, FileStamp> files) {
  public static final SourceSnapshot EMPTY = new SourceSnapshot(Map.of());

  FileStamp stamp(String file) {
    return files.getOrDefault(file, FileStamp.MISSING);
  }

  /** The files that are new, gone or of other content in {@code later}. */
  public Set<String> changedIn(SourceSnapshot later) {
    return differing(later, FileStamp::hasSameContent);
  }

  /** Those, and the ones that were written again as they were. */
  public Set<String> touchedIn(SourceSnapshot later) {
    return differing(later, FileStamp::isUntouched);
  }

  private Set<String> differing(SourceSnapshot later, BiPredicate<FileStamp, FileStamp> same) {
    Set<String> found = new TreeSet<>();
    int shared = 0;
    for (Map.Entry<String, FileStamp> file : later.files.entrySet()) {
      FileStamp before = files.get(file.getKey());
      shared += before == null ? 0 : 1;
      if (!same.test(before == null ? FileStamp.MISSING : before, file.getValue())) {
        found.add(file.getKey());
      }
    }
    if (shared < files.size()) {
      for (String file : files.keySet()) {
        if (!later.files.containsKey(file) && !same.test(stamp(file), FileStamp.MISSING)) {
          found.add(file);
        }
      }
    }
    return found;
  }
}
