package dev.mcpswap.checkout.sources;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;

/**
 * The sources at one moment, by their paths from the checkout's root. Those outside it have their
 * full paths.
 */
public record SourceSnapshot(Map<String, FileStamp> files) {
  public static final SourceSnapshot EMPTY = new SourceSnapshot(Map.of());

  FileStamp stamp(String file) {
    return files.getOrDefault(file, FileStamp.MISSING);
  }

  /** git goes on listing a tracked file that was deleted. */
  public boolean has(String file) {
    return !stamp(file).hasSameContent(FileStamp.MISSING);
  }

  /** Only the files of these names. */
  public SourceSnapshot only(Set<String> names) {
    Map<String, FileStamp> some = new HashMap<>();
    names.forEach(name -> some.put(name, stamp(name)));
    return new SourceSnapshot(some);
  }

  /** This, with the stamps of {@code others} in the place of its own. */
  public SourceSnapshot with(SourceSnapshot others) {
    Map<String, FileStamp> all = new HashMap<>(files);
    all.putAll(others.files);
    return new SourceSnapshot(all);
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
