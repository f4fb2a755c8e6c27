package dev.mcpswap.checkout.fetch;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Shell;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.Git;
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

  static Remotes of(List<String> names, Git git, Path repo, List<Git.Setting> settings) {
    List<Remote> all = new ArrayList<>();
    for (String name : names) {
      // Unlike the setting, this has insteadOf applied.
      List<String> url = git.run(repo, "remote", "get-url", "--", name).out().lines();
      valueOf("remote." + name + ".url", settings)
          .filter(any -> !url.isEmpty())
          .ifPresent(written -> all.add(Remote.of(name, url.get(0), written, repo)));
    }
    all.sort(Comparator.comparingInt(remote -> -RISING_PREFERENCE.indexOf(remote.name())));
    all.stream()
        .flatMap(
            remote ->
                valueOf("remote." + remote.name() + ".gh-resolved", settings)
                    .map(resolved -> meantByGh(remote, resolved, all))
                    .stream())
        .findFirst()
        .ifPresent(
            chosen -> {
              all.remove(chosen);
              all.add(0, chosen);
            });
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

  private static Optional<String> valueOf(String key, List<Git.Setting> settings) {
    return settings.stream()
        .filter(each -> each.key().equals(key))
        .map(Git.Setting::value)
        .findFirst();
  }

  Optional<Remote> preferred() {
    return all.stream().findFirst();
  }

  /** The one asked for, else the preferred one. */
  Remote choose(@Nullable String asked) {
    if (all.isEmpty()) {
      throw new Problem(repo + " has no remote to fetch from; add one with `git remote add`");
    }
    return all.stream()
        .filter(remote -> asked == null || remote.name().equals(asked))
        .findFirst()
        .orElseThrow(
            () ->
                new Problem(
                    repo
                        + " has no remote "
                        + asked
                        + "; --remote takes: "
                        + all.stream()
                            .map(Remote::name)
                            .sorted()
                            .collect(Collectors.joining(", "))));
  }

  /** The one that leads to the repository whose web page is at {@code url}. */
  Remote leadingTo(String url, @Nullable String asked) {
    HostedName wanted =
        HostedName.of(url, host).orElseThrow(() -> new Problem("the URL names no repository"));
    List<Remote> tried = asked == null ? all : List.of(choose(asked));
    return tried.stream()
        .filter(remote -> remote.hostedNames(host).anyMatch(wanted::isSameAs))
        .findFirst()
        .orElseThrow(
            () ->
                new Problem(
                    (asked == null
                            ? "no remote of " + repo + " matches "
                            : "the remote " + asked + " does not match ")
                        + wanted
                        + "; if this is a checkout of that repository, run `git remote add NAME "
                        + Shell.quote(url)
                        + "`",
                    tried.stream().map(Remote::toString).toList()));
  }

  /** The remote that a name such as {@code origin/main} starts with. */
  Optional<Remote> namedIn(String ref) {
    return all.stream().filter(remote -> ref.startsWith(remote.name() + "/")).findFirst();
  }
}
