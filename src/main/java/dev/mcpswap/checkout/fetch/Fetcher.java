package dev.mcpswap.checkout.fetch;

import dev.mcpswap.host.git.Git;
import dev.mcpswap.host.git.Git.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fetches into repositories of mcpswap's own, in the way that the user's repository would. That has
 * settings which hold nowhere else: in its own config, or under an {@code includeIf}.
 *
 * @param repo the root of the user's repository
 * @param settings all that hold there
 */
record Fetcher(Git git, Path repo, List<Setting> settings) {
  private static final String REMOTE = "mcpswap";
  private static final Pattern FOR_TRANSPORT =
      Pattern.compile(
          "(credential|http|url|protocol|ssh|transfer|lfs)\\..*|core\\.gitproxy|fetch\\.fsck.*");
  private static final Pattern ADDS_UP = Pattern.compile(".*\\.(helper|extraheader|gitproxy)");
  private static final Pattern FOR_ANY_HOST = Pattern.compile("(credential|http)\\.[^.]*");

  /** Makes an empty repository that can hold the user's commits. */
  void init(Path folder) {
    boolean sha256 = settings.contains(new Setting("extensions.objectformat", "sha256"));
    String format = "--object-format=" + (sha256 ? "sha256" : "sha1");
    String[] words = {"init", "--quiet", "--template=", format, folder.toString()};
    git.output("cannot make a repository in " + folder, folder.resolveSibling(""), words);
  }

  /**
   * Fetches into the repository at {@code folder}.
   *
   * @param from null for the user's repository
   * @param extent options that say how much to fetch
   */
  void fetch(
      String failure, Path folder, @Nullable Remote from, List<String> extent, List<String> refs) {
    Git naming = git.withSettings(settingsOf(from));
    List<String> words = new ArrayList<>(List.of("--git-dir=" + folder.resolve(".git"), "fetch"));
    words.addAll(List.of("--quiet", "--no-recurse-submodules", "--no-auto-gc"));
    words.addAll(extent);
    words.addAll(List.of("--", REMOTE));
    words.addAll(refs);
    // From the user's repository, where a relative path in a setting starts.
    naming
        .withSettings(missingIn(folder, naming))
        .output(failure, repo, words.toArray(String[]::new));
  }

  /**
   * Adds the ancestors of {@code commit} and their tags, which git follows only for a ref that it
   * stores. git fetches an older file when it is asked for one, and needs the URL for that.
   */
  void fetchHistory(Path folder, @Nullable Remote from, String commit) {
    String failure = "cannot fetch the history";
    fetch(
        failure,
        folder,
        from,
        List.of("--depth=" + Integer.MAX_VALUE, "--filter=blob:none"),
        List.of(commit + ":refs/" + REMOTE + "/fetched"));
    git.output(
        failure,
        folder,
        "config",
        "remote." + REMOTE + ".url",
        from == null ? repo.toString() : from.publicUrl());
  }

  /**
   * git for the work in a checkout, whose files name further hosts: in {@code .gitmodules}, say.
   * Credentials that the user's repository has for any host go to that of {@code origin} alone.
   */
  Git within(Path checkout, @Nullable Remote origin) {
    String url = origin == null ? repo.toString() : origin.publicUrl();
    String site = url.replaceFirst("^(https?://[^/]*).*|.*", "$1");
    List<Setting> narrowed = new ArrayList<>();
    for (Setting each : missingIn(checkout, git)) {
      boolean general = FOR_ANY_HOST.matcher(each.key()).matches();
      if (!general || each.key().matches("http\\.(proxy.*|sslca.*)")) {
        narrowed.add(each);
      } else if (!site.isEmpty()) {
        int dot = each.key().indexOf('.');
        String key = each.key().substring(0, dot + 1) + site + each.key().substring(dot);
        narrowed.add(new Setting(key, each.value()));
      }
    }
    // Relative submodule URLs start from the remote's, and git stores the result. Only a repository
    // that is itself on this machine may name others that are.
    narrowed.add(new Setting("remote.origin.url", url));
    narrowed.add(
        new Setting("protocol.file.allow", origin == null || origin.isLocal() ? "always" : "user"));
    return git.withSettings(narrowed);
  }

  private List<Setting> settingsOf(@Nullable Remote from) {
    String own = "remote." + REMOTE + ".";
    List<Setting> all = new ArrayList<>();
    all.add(new Setting(own + "url", from == null ? repo.toString() : from.written()));
    // What an earlier fetch brought may lack its trees, so no later one may build on it.
    all.add(new Setting("fetch.negotiationAlgorithm", "noop"));
    if (from == null) {
      all.add(
          new Setting(
              own + "uploadpack",
              "git -c uploadpack.allowAnySHA1InWant -c uploadpack.allowFilter upload-pack"));
      return all;
    }
    for (String key : List.of("proxy", "proxyauthmethod", "uploadpack", "vcs")) {
      Setting.valuesOf("remote." + from.name() + "." + key, settings)
          .forEach(value -> all.add(new Setting(own + key, value)));
    }
    return all;
  }

  /** What to add in {@code folder}. A header that git finds there anyway must not be sent twice. */
  private List<Setting> missingIn(Path folder, Git there) {
    List<Setting> wanted = new ArrayList<>(settings);
    wanted.removeIf(each -> !FOR_TRANSPORT.matcher(each.key()).matches());
    there.settings(folder).stream()
        .filter(each -> ADDS_UP.matcher(each.key()).matches())
        .forEach(wanted::remove);
    return wanted;
  }
}
