package dev.mcpswap.checkout.sources;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.PathText;
import dev.mcpswap.host.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes snapshots of one checkout. It runs before every call, so while nothing changes it costs one
 * {@code stat} for each file and folder. Git is only asked again when names have changed.
 */
public final class SourceScanner {
  /** From here on, a second core saves more than it costs to wake. */
  private static final int MANY_FILES = 1000;

  private static final Duration RECENT = Duration.ofMillis(30);

  /** A file or a folder, as it was last seen. */
  private static final class Seen {
    final Path path;
    FileStamp stamp;
    FileStamp before;

    Seen(Path path, FileStamp earlier) {
      this.path = path;
      this.stamp = earlier.renewed(path);
      this.before = stamp;
    }

    /** Looks again, and says whether anything is different. */
    boolean renew() {
      before = stamp;
      stamp = before.renewed(path);
      return !before.isUntouched(stamp) || before.settled() != stamp.settled();
    }
  }

  private final SourceList list;
  private Set<Path> linked = Set.of();
  private List<Seen> folders = List.of();
  private Map<String, Seen> byName = Map.of();
  private List<Seen> files = List.of();
  private SourceSnapshot last = SourceSnapshot.EMPTY;
  private Deadline lastIsRecent = Deadline.after(Duration.ZERO);

  public SourceScanner(Path project, Host host) {
    this.list = new SourceList(project, host);
  }

  public Path root() {
    return list.root();
  }

  /** Spares the first scan from reading the files that still stand as in {@code earlier}. */
  public void startFrom(SourceSnapshot earlier) {
    last = byName.isEmpty() ? earlier : last;
  }

  /** Has the next scans cover these folders outside the checkout, and no others. */
  public void include(Set<Path> outside) {
    folders = outside.equals(linked) ? folders : List.of();
    linked = outside;
  }

  /** The sources now; the very same object as the last time if nothing has changed. */
  public SourceSnapshot scan() {
    boolean otherNames = folders.isEmpty();
    for (Seen folder : folders) {
      otherNames |= folder.renew() && folder.before.content() != folder.stamp.content();
    }
    Stream<Seen> all = files.size() < MANY_FILES ? files.stream() : files.parallelStream();
    List<Seen> changed = all.filter(Seen::renew).toList();
    for (Seen file : changed) {
      otherNames |= !file.before.hasSameContent(file.stamp) && file.path.endsWith(".gitignore");
    }
    if (otherNames) {
      listAgain();
    }
    if (otherNames || !changed.isEmpty()) {
      Map<String, FileStamp> stamps = new HashMap<>();
      byName.forEach((name, file) -> stamps.put(name, file.stamp));
      last = new SourceSnapshot(stamps);
    }
    lastIsRecent = Deadline.after(RECENT);
    return last;
  }

  /** The last scan if it has only just ended, and else a new one. */
  public SourceSnapshot recent() {
    return folders.isEmpty() || lastIsRecent.hasPassed() ? scan() : last;
  }

  private void listAgain() {
    // If git fails, the next scan has to ask it again.
    folders = List.of();
    List<Seen> found = new ArrayList<>();
    Map<String, Seen> now = new LinkedHashMap<>();
    for (Path path : list.files(linked, folder -> found.add(new Seen(folder, FileStamp.MISSING)))) {
      // A linked package may lie on another drive.
      String name = PathText.of(path.startsWith(root()) ? root().relativize(path) : path);
      Seen known = byName.get(name);
      if (known != null || !Files.isDirectory(path)) {
        now.put(name, known == null ? new Seen(path, last.stamp(name)) : known);
      }
    }
    byName = now;
    files = List.copyOf(now.values());
    folders = found;
  }
}
