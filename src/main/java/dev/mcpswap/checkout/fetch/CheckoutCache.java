package dev.mcpswap.checkout.fetch;

import dev.mcpswap.core.PathText;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The checkouts of pull requests and refs, under the user's cache folder. */
public record CheckoutCache(Host host) {
  private static final Pattern CHECKOUT_NAME =
      Pattern.compile("/checkouts/[^/]*-(?:pr(\\d+)|ref)-([0-9a-f]{12})\\b");

  public List<Path> checkouts() {
    return FileContents.list(checkoutsFolder());
  }

  /** Whether it is named as a checkout is. Nothing else is deleted, whatever the state says. */
  public static boolean isCheckout(Path folder) {
    return CHECKOUT_NAME
        .matcher(PathText.of(folder))
        .results()
        .anyMatch(m -> m.end() == folder.toString().length());
  }

  /**
   * "PR #7 at 0123456789ab" or "commit 0123456789ab", if {@code path} lies in a cached checkout.
   */
  public static Optional<String> describe(String path) {
    return CHECKOUT_NAME
        .matcher(path)
        .results()
        .map(m -> (m.group(1) == null ? "commit " : "PR #" + m.group(1) + " at ") + m.group(2))
        .findFirst();
  }

  private Path checkoutsFolder() {
    return FileContents.realPath(host.cacheFolder()).resolve("checkouts");
  }

  /** One folder for each commit, so that a refresh changes no file under a running agent. */
  Path checkout(String repository, String kind, String commit) {
    String name = repository.replaceAll("[^\\w.-]", "_");
    return checkoutsFolder().resolve(name + "-" + kind + "-" + commit.substring(0, 12));
  }
}
