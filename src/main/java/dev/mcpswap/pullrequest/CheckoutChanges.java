package dev.mcpswap.pullrequest;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.model.Problem;
import dev.mcpswap.model.Value;
import dev.mcpswap.secrets.KnownSecrets;
import dev.mcpswap.splice.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Tells the user's work in a cached checkout from what its build has left there.
 *
 * <p>git knows what differs from the commit, but not who did it: installs rewrite lock files, and
 * not every product is ignored. So what the first build and start change is recorded as generated,
 * and all else is the user's. A folder that git ignores as a whole counts as one file.
 */
public final class CheckoutChanges {
  private static final String NEW_FILE = "new";
  private static final Pattern NEVER_WORK =
      Pattern.compile("(^|/)(\\.mcpswap-build/|__pycache__/|\\.DS_Store$)");

  private final Path checkout;
  private final Path record;
  private final Host host;
  private final KnownSecrets secrets;

  public CheckoutChanges(Path checkout, Host host, KnownSecrets secrets) {
    this.checkout = checkout;
    this.record = checkout.resolve(".git/mcpswap-generated.json");
    this.host = host;
    this.secrets = secrets;
  }

  /** The user's changes, by file name for the most part. Throws if git cannot tell. */
  public List<String> list() {
    if (!Files.isDirectory(checkout)) {
      return List.of();
    }
    List<String> changes = new ArrayList<>(ofTheUser().keySet());
    String name = checkout.getFileName().toString();
    String commit = name.substring(name.lastIndexOf('-') + 1);
    if (!git(checkout)
        .output(failure(), checkout, "rev-list", "-1", "--all", "^" + commit)
        .isEmpty()) {
      changes.add("commits or stashes");
    }
    return changes;
  }

  /** The start of a list of changes, for a sentence. */
  public static String inShort(List<String> changes) {
    int shown = Math.min(changes.size(), 3);
    return String.join(", ", changes.subList(0, shown))
        + (changes.size() > shown ? " and " + (changes.size() - shown) + " more" : "");
  }

  /** Call this before the checkout's code runs, and the result once it has. */
  public Runnable recordingGenerated() {
    Map<String, String> users = ofTheUser();
    return () -> {
      Map<String, String> now = differences();
      now.keySet().removeAll(users.keySet());
      if (Files.exists(record)) {
        // By now the user knows the folder, and may be at work in it during a build.
        now.keySet().retainAll(generated().members().keySet());
      }
      Map<String, Value> all = new TreeMap<>(generated().members());
      now.forEach((path, state) -> all.put(path, Value.of(state)));
      try {
        Files.writeString(record, Json.compact(new Value.Table(all)));
      } catch (IOException e) {
        throw Problem.of("cannot write " + record, e);
      }
    };
  }

  private Map<String, String> ofTheUser() {
    Value generated = generated();
    Map<String, String> changes = differences();
    changes
        .entrySet()
        .removeIf(each -> generated.get(each.getKey()).equals(Value.of(each.getValue())));
    if (!Files.exists(record)) {
      // 0.1.0 kept no record, and nearly every build leaves an ignored folder.
      changes.keySet().removeIf(this::isIgnoredFolder);
    }
    return changes;
  }

  private Value generated() {
    try {
      return Json.parse(FileContents.readOrEmpty(record));
    } catch (Problem noneOrTorn) {
      return Value.table();
    }
  }

  /** Each path that differs from the commit, with a text that changes when a tracked file does. */
  private Map<String, String> differences() {
    Map<String, String> found = new TreeMap<>();
    collect("", found);
    found.keySet().removeIf(path -> NEVER_WORK.matcher(path).find());
    return found;
  }

  private void collect(String prefix, Map<String, String> found) {
    Path folder = checkout.resolve(prefix);
    for (String line :
        git(folder)
            .records(
                failure(),
                folder,
                "status",
                "--porcelain",
                "-z",
                "--no-renames",
                "--untracked-files=all",
                "--ignored=matching",
                "--ignore-submodules=none")) {
      String status = line.substring(0, 2);
      String path = prefix + line.substring(3);
      if (status.equals("??") || (status.equals("!!") && !isInACache(path))) {
        found.put(path, NEW_FILE);
      } else if (!status.equals("!!")) {
        Path file = checkout.resolve(path);
        boolean isSubmodule =
            Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)
                && Files.exists(file.resolve(".git"));
        if (isSubmodule) {
          collect(path + "/", found);
        }
        found.put(
            path,
            status
                + (isSubmodule
                    ? git(file).commit(file, "HEAD").orElse("")
                    : FileContents.modified(file)));
      }
    }
  }

  /** Test runners, linters and installers leave these behind, and most mark them as such. */
  private boolean isInACache(String path) {
    Path folder = checkout;
    for (Path name : Path.of(path)) {
      folder = folder.resolve(name);
      if (folder.endsWith("node_modules") || Files.exists(folder.resolve("CACHEDIR.TAG"))) {
        return true;
      }
    }
    return false;
  }

  /** Of the other folders, git names only a nested repository as a whole. */
  private boolean isIgnoredFolder(String path) {
    return path.endsWith("/") && !Files.exists(checkout.resolve(path + ".git"));
  }

  /** With its repository named, so that a damaged one does not give way to one above it. */
  private Git git(Path folder) {
    return Git.on(host, null, secrets).withVariables(Map.of("GIT_DIR", folder + "/.git"));
  }

  private String failure() {
    return "git cannot tell what was changed in " + checkout;
  }
}
