package dev.mcpswap.checkout.sources;

import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The sources at one moment, by their paths from the checkout's root. Those outside it have their
 * full paths.
 */
public final class SourceSnapshot {
  public static final SourceSnapshot EMPTY = new SourceSnapshot(Map.of());

  private record Comparison(WeakReference<SourceSnapshot> later, Set<String> touched) {}

  private final Map<String, FileStamp> files;

  /** Every call, and each part of a build, compares the same two, which may have many files. */
  private volatile @Nullable Comparison lastComparison;

  public SourceSnapshot(Map<String, FileStamp> files) {
    this.files = files;
  }

  public Map<String, FileStamp> files() {
    return files;
  }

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
    if (others.files.isEmpty()) {
      return this;
    }
    Map<String, FileStamp> all = new HashMap<>(files);
    all.putAll(others.files);
    return new SourceSnapshot(all);
  }

  /** The files that are new, gone or of other content in {@code later}. */
  public Set<String> changedIn(SourceSnapshot later) {
    Set<String> changed = touchedIn(later);
    changed.removeIf(file -> stamp(file).hasSameContent(later.stamp(file)));
    return changed;
  }

  /** Those, and the ones that were written again as they were. */
  public Set<String> touchedIn(SourceSnapshot later) {
    Comparison known = lastComparison;
    if (known == null || !known.later().refersTo(later)) {
      known =
          new Comparison(new WeakReference<>(later), equals(later) ? Set.of() : differing(later));
      lastComparison = known;
    }
    return new TreeSet<>(known.touched());
  }

  private Set<String> differing(SourceSnapshot later) {
    Set<String> found = new TreeSet<>();
    int shared = 0;
    for (Map.Entry<String, FileStamp> file : later.files.entrySet()) {
      FileStamp before = files.get(file.getKey());
      shared += before == null ? 0 : 1;
      if (!file.getValue().isUntouched(before == null ? FileStamp.MISSING : before)) {
        found.add(file.getKey());
      }
    }
    if (shared < files.size()) {
      for (String file : files.keySet()) {
        if (!later.files.containsKey(file) && !stamp(file).isUntouched(FileStamp.MISSING)) {
          found.add(file);
        }
      }
    }
    return found;
  }
}
