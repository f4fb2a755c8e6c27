package dev.mcpswap.checkout.fetch;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Shell;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.Git;
import dev.mcpswap.host.git.Git.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A repository's remotes, the one that gh would take first. */
record Remotes(Path repo, List<Remote> all, Host host) {
  private static final List<String> RISING_PREFERENCE = List.of("origin", "github", "upstream");

  static Remotes of(List<String> names, Git git, Path repo, List<Setting> settings) {
    List<Remote> all = new ArrayList<>();
    for (String name : names) {
      // Unlike the setting, this has insteadOf applied.
      List<String> url = git.run(repo, "remote", "get-url", "--", name).out().lines();
      Setting.valuesOf("remote." + name + ".url", settings)
          .findFirst()
          .filter(any -> !url.isEmpty())
          .ifPresent(written -> all.add(Remote.of(name, url.get(0), written, repo)));
    }
    all.sort(Comparator.comparingInt(remote -> -RISING_PREFERENCE.indexOf(remote.name())));
    for (Remote remote : List.copyOf(all)) {
      String key = "remote." + remote.name() + ".gh-resolved";
      Optional<String> resolved = Setting.valuesOf(key, settings).findFirst();
      if (resolved.isPresent()) {
        Remote chosen = meantByGh(remote, resolved.get(), all);
        all.remove(chosen);
        all.add(0, chosen);
        break;
      }
    }
    all.forEach(remote -> git.secrets().rememberWords(List.of(remote.url(), remote.written())));
    return new Remotes(repo, List.copyOf(all), git.host());
  }

  /**
   * gh writes {@code base} for the remote itself, or {@code OWNER/REPO} for another on its host.
   */
  private static Remote meantByGh(Remote remote, String resolved, List<Remote> all) {
    if (!resolved.matches("([\\w.-]+/)?[\\w.-]+/[\\w.-]+")) {
      return remote;
    }
    Remote beside = remote.beside(resolved.replaceFirst(".*/(?=.*/)", ""));
    return all.stream().filter(beside::hasUrlOf).findFirst().orElse(beside);
  }

  Optional<Remote> preferred() {
    return all.stream().findFirst();
  }

  /** The one asked for, else the preferred one. */
  Remote choose(@Nullable String asked) {
    if (all.isEmpty()) {
      throw new Problem(repo + " has no remote to fetch from; add one with `git remote add`");
    }
    for (Remote remote : all) {
      if (asked == null || remote.name().equals(asked)) {
        return remote;
      }
    }
    String names = all.stream().map(Remote::name).sorted().collect(Collectors.joining(", "));
    throw new Problem(repo + " has no remote " + asked + "; --remote takes: " + names);
  }

  /** The one that leads to the repository whose web page is at {@code url}. */
  Remote leadingTo(String url, @Nullable String asked) {
    HostedName wanted =
        HostedName.of(url, host).orElseThrow(() -> new Problem("the URL names no repository"));
    List<Remote> tried = asked == null ? all : List.of(choose(asked));
    for (Remote remote : tried) {
      if (remote.hostedNames(host).anyMatch(wanted::isSameAs)) {
        return remote;
      }
    }
    String mismatch =
        asked == null
            ? "no remote of " + repo + " matches "
            : "the remote " + asked + " does not match ";
    String advice = "run `git remote add NAME " + Shell.quote(url) + "`";
    throw new Problem(
        mismatch + wanted + "; if this is a checkout of that repository, " + advice,
        tried.stream().map(Remote::toString).toList());
  }

  /** The remote that a name such as {@code origin/main} starts with. */
  Optional<Remote> namedIn(String ref) {
    return all.stream().filter(remote -> ref.startsWith(remote.name() + "/")).findFirst();
  }
}
