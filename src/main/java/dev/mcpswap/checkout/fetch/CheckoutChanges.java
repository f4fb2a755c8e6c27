package dev.mcpswap.checkout.fetch;

import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.ToolchainVariables;
import dev.mcpswap.host.git.Git;
import dev.mcpswap.splice.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Tells the user's work in a cached checkout from what its build has left there.
 *
 * <p>git knows what differs from the commit, but not who did it: installs rewrite lock files, and
 * not every product is ignored. So what a build changes is recorded as generated, file by file. All
 * else is the user's, also what the server writes: that may be their only copy of it.
 */
public record CheckoutChanges(Path checkout, Host host, KnownSecrets secrets) {
  static final String NOTE = "generated.json";

  private static final String STATUS =
      "status --porcelain -z --no-renames --untracked-files=all --ignored=matching"
          + " --ignore-submodules=none";
  private static final Pattern NEVER_WORK =
      Pattern.compile("(^|/)(\\.mcpswap-build/\\.|__pycache__/|\\.DS_Store$)");

  /**
   * How a file differs from the commit.
   *
   * @param state changes when the file does
   */
  private record Change(String state, boolean ignored) {
    boolean matches(Value recorded) {
      return recorded.equals(Value.of(state));
    }
  }

  /** The user's changes, by file name for the most part. Throws if git cannot tell. */
  public List<String> list() {
    if (!Files.isDirectory(checkout)) {
      return List.of();
    }
    List<String> changes = new ArrayList<>(ofTheUser());
    String name = checkout.getFileName().toString();
    String commit = name.substring(name.lastIndexOf('-') + 1);
    Git git = git(checkout);
    if (!git.output(failure(), checkout, "rev-list", "-1", "--all", "^" + commit).isEmpty()) {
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

  /** Runs a build, and records what it has made, whether or not it succeeds. */
  public <T> T building(Supplier<T> build) {
    Map<String, Change> before = differences(any -> true);
    try {
      return build.get();
    } finally {
      record(before);
    }
  }

  private void record(Map<String, Change> before) {
    Value earlier = generated();
    boolean isFirst = Files.notExists(recordFile());
    Map<String, Value> all = new TreeMap<>(earlier.members());
    for (Map.Entry<String, Change> each : differences(any -> true).entrySet()) {
      String path = each.getKey();
      Change change = each.getValue();
      Change old = before.get(path);
      // After the first build, the user may be at work on the sources during the next.
      boolean isProduct =
          old == null
              ? isFirst || change.ignored() || all.containsKey(path)
              : old.matches(earlier.get(path));
      if (isProduct) {
        all.put(path, Value.of(change.state()));
      }
    }
    try {
      if (isFirst || !all.equals(earlier.members())) {
        Files.writeString(recordFile(), Json.compact(new Value.Table(all)));
      }
    } catch (IOException e) {
      throw Problem.of("cannot write " + recordFile(), e);
    }
  }

  private Set<String> ofTheUser() {
    Value generated = generated();
    Set<String> products = generated.members().keySet();
    Map<String, Change> changes =
        differences(cache -> products.stream().anyMatch(path -> path.startsWith(cache)));
    changes.entrySet().removeIf(each -> each.getValue().matches(generated.get(each.getKey())));
    return changes.keySet();
  }

  private Path recordFile() {
    return new CheckoutNotes(checkout).file(NOTE);
  }

  private Value generated() {
    try {
      return Json.parse(FileContents.readOrEmpty(recordFile()));
    } catch (Problem noneOrTorn) {
      return Value.table();
    }
  }

  /**
   * Each file that differs from the commit.
   *
   * @param searched which of the folders that call themselves caches to look into all the same. A
   *     server may keep its data beside its program, and Cargo's is in one
   */
  private Map<String, Change> differences(Predicate<String> searched) {
    Map<String, Change> found = new TreeMap<>();
    collect("", searched, found);
    found.keySet().removeIf(path -> NEVER_WORK.matcher(path).find());
    return found;
  }

  private void collect(String prefix, Predicate<String> searched, Map<String, Change> found) {
    Path folder = checkout.resolve(prefix);
    for (String line : git(folder).records(failure(), folder, STATUS.split(" "))) {
      String status = line.substring(0, 2);
      String path = prefix + line.substring(3);
      Path file = checkout.resolve(path);
      if (status.equals("!!")) {
        collectIgnored(checkout, file, searched, found);
      } else if (Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS)
          && Files.exists(file.resolve(".git"))) {
        collect(path.replaceFirst("/?$", "/"), searched, found);
        found.put(path, new Change(status + git(file).commit(file, "HEAD").orElse(""), false));
      } else {
        found.put(path, new Change(status + stateOf(file), false));
      }
    }
  }

  /** Walks from {@code at} to {@code ignored}, and then through all that is below it. */
  private void collectIgnored(
      Path at, Path ignored, Predicate<String> searched, Map<String, Change> found) {
    String path = PathText.of(checkout.relativize(at));
    boolean holdsPackages = at.endsWith("node_modules") || Files.exists(at.resolve("pyvenv.cfg"));
    if (holdsPackages || (Files.exists(at.resolve("CACHEDIR.TAG")) && !searched.test(path + "/"))) {
      return;
    }
    if (!at.startsWith(ignored)) {
      collectIgnored(at.resolve(ignored.getName(at.getNameCount())), ignored, searched, found);
    } else if (Files.isDirectory(at) && !FileContents.isLink(at)) {
      FileContents.list(at).forEach(child -> collectIgnored(child, ignored, searched, found));
    } else {
      found.put(path, new Change(stateOf(at), true));
    }
  }

  private static String stateOf(Path file) {
    return FileContents.modified(file) + " " + file.toFile().length();
  }

  /**
   * With its repository named, so that a damaged one does not give way to one above it. The
   * checkout's code has run, and may have put a command into git's settings.
   */
  private Git git(Path folder) {
    return Git.on(host.withEnv(ToolchainVariables.among(host.env(), Set.of())), null, secrets)
        .withVariables(Map.of("GIT_DIR", folder + "/.git"));
  }

  private String failure() {
    return "git cannot tell what was changed in " + checkout;
  }
}
