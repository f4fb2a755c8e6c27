package dev.mcpswap.checkout.sources;

import dev.mcpswap.core.PathText;
import dev.mcpswap.host.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes snapshots of one checkout. It runs before every call, so while nothing changes it costs one
 * {@code stat} for each file and folder. Git is only asked again when names have changed.
 */
public final class SourceScanner {
  /** A file or a folder, as it was last seen. */
  private static final class Seen {
    final Path path;
    FileStamp stamp;

    Seen(Path path, FileStamp earlier) {
      this.path = path;
      this.stamp = earlier.renewed(path);
    }
  }

  private final SourceList list;
  private List<Seen> folders = List.of();
  private Map<String, Seen> files = Map.of();
  private SourceSnapshot last = SourceSnapshot.EMPTY;

  public SourceScanner(Path project, Host host) {
    this.list = new SourceList(project, host);
  }

  public Path root() {
    return list.root();
  }

  /** Spares the first scan from reading the files that still stand as in {@code earlier}. */
  public void startFrom(SourceSnapshot earlier) {
    last = folders.isEmpty() ? earlier : last;
  }

  /** The sources now; the very same object as the last time if nothing has changed. */
  public SourceSnapshot scan() {
    boolean otherNames = folders.isEmpty();
    boolean changed = false;
    for (Seen folder : folders) {
      FileStamp before = folder.stamp;
      folder.stamp = before.renewed(folder.path);
      otherNames |= before.content() != folder.stamp.content();
    }
    for (Seen file : files.values()) {
      FileStamp before = file.stamp;
      file.stamp = before.renewed(file.path);
      if (!before.isUntouched(file.stamp) || before.settled() != file.stamp.settled()) {
        changed = true;
        otherNames |= !before.hasSameContent(file.stamp) && file.path.endsWith(".gitignore");
      }
    }
    if (otherNames) {
      listAgain();
    }
    if (changed || otherNames) {
      Map<String, FileStamp> stamps = new HashMap<>();
      files.forEach((name, file) -> stamps.put(name, file.stamp));
      last = new SourceSnapshot(stamps);
    }
    return last;
  }

  private void listAgain() {
    // If git fails, the next scan has to ask it again.
    folders = List.of();
    List<Seen> found = new ArrayList<>();
    List<Path> paths = list.files(folder -> found.add(new Seen(folder, FileStamp.MISSING)));
    Map<String, Seen> now = new LinkedHashMap<>();
    for (Path path : paths) {
      String name = PathText.of(root().relativize(path));
      Seen known = files.get(name);
      if (known != null || !Files.isDirectory(path)) {
        now.put(name, known == null ? new Seen(path, last.stamp(name)) : known);
      }
    }
    files = now;
    folders = found;
  }
}
