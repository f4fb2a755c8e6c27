package dev.mcpswap.checkout.fetch;

import dev.mcpswap.core.Problem;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.host.git.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the checkout of one commit, with its submodules and its history, but no older files. */
record Checkouts(Fetcher fetcher, Remotes remotes) {
  /** Works in a scratch folder first, so that a checkout which exists is complete. */
  void create(String name, Commit commit, Path checkout) {
    try (ScratchFolder scratch = ScratchFolder.in(checkout.resolveSibling(""))) {
      Path folder = scratch.path().resolve("checkout");
      Remote origin = Optional.ofNullable(commit.remote()).or(remotes::preferred).orElse(null);
      fetcher.init(folder);
      fetch(name, commit, origin, folder);
      if (fetcher.git().commit(folder, commit.id()).isEmpty()) {
        throw new Problem(name + " moved while it was being fetched; run the command again");
      }
      Git git = fetcher.within(folder, origin);
      git.output(
          "cannot check out " + name, folder, "checkout", "--quiet", "--detach", commit.id());
      if (Files.exists(folder.resolve(".gitmodules"))) {
        String failure = "cannot fetch a submodule of " + name;
        git.output(failure, folder, "submodule", "update", "--quiet", "--init", "--recursive");
      }
      fetchHistory(commit, origin, folder);
      Files.move(folder, checkout, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      if (!Files.isDirectory(checkout)) {
        throw Problem.of("cannot create " + checkout, e);
      }
    }
  }

  /**
   * Many builds take their version from {@code git describe}. Most need no history, so a remote
   * that refuses it stops nothing.
   */
  private void fetchHistory(Commit commit, @Nullable Remote origin, Path folder) {
    // A CI job's clone has neither the history nor the tags.
    boolean isShallow =
        fetcher
            .git()
            .run(fetcher.repo(), "rev-parse", "--is-shallow-repository")
            .out()
            .lines()
            .contains("true");
    Remote from = commit.remote() == null && !isShallow ? null : origin;
    try {
      fetcher.fetchHistory(folder, from, commit.id());
    } catch (Problem refused) {
      if (refused.isInterruption()) {
        throw refused;
      }
    }
  }

  private void fetch(String name, Commit commit, @Nullable Remote origin, Path folder) {
    try {
      fetchFrom(commit.remote(), name, commit, folder);
    } catch (Problem failure) {
      // A partial clone knows commits whose files it has never fetched.
      boolean partial =
          fetcher.settings().stream().anyMatch(each -> each.key().endsWith(".promisor"));
      if (commit.remote() != null || !partial) {
        throw failure;
      }
      fetchFrom(origin, name, commit, folder);
    }
  }

  private void fetchFrom(@Nullable Remote from, String name, Commit commit, Path folder) {
    String failure = "cannot fetch " + name + " from " + (from == null ? fetcher.repo() : from);
    fetcher.fetch(failure, folder, from, List.of("--no-tags", "--depth=1"), List.of(commit.ref()));
  }
}
