package dev.mcpswap.launch.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.checkout.fetch.CheckoutCache;
import dev.mcpswap.checkout.fetch.CheckoutChanges;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.ScratchFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Deletes, when it is closed, those cached checkouts that it was told of and that nothing runs. One
 * that holds anything which neither git nor the build made is kept.
 */
public final class CheckoutCleaner implements AutoCloseable {
  private final Services services;
  private final Set<Path> fetched = new HashSet<>();
  private final Set<Path> inUseBefore = new HashSet<>();

  public CheckoutCleaner(Services services) {
    this.services = services;
  }

  /** Notes the checkouts of swaps that this run may replace or revert. */
  public void mayRelease(State state) {
    inUseBefore.addAll(state.cachedCheckouts());
  }

  void fetched(Path checkout) {
    fetched.add(checkout);
  }

  @Override
  public void close() {

    Set<Path> unused = new HashSet<>(fetched);
    unused.addAll(inUseBefore);
    if (!unused.isEmpty()) {
      unused.removeAll(recorded());
    }
    for (Path checkout : unused) {
      if (Files.exists(checkout) && (fetched.contains(checkout) || !isNamedInAConfig(checkout))) {
        deleteUnlessModified(checkout);
      }
    }
  }

  private void deleteUnlessModified(Path checkout) {
    String kept = "kept the cached checkout " + checkout;
    try {
      List<String> changes =
          CheckoutCache.isCheckout(checkout) ? changesIn(checkout).list() : List.of();
      if (!changes.isEmpty()) {
        String files = CheckoutChanges.inShort(changes);
        services
            .progress()
            .warn(kept + ", which has changes that its build did not make: " + files);
      } else if (!CheckoutCache.isCheckout(checkout) || !ScratchFolder.deleteTree(checkout)) {
        services.progress().warn("could not delete the cached checkout " + checkout);
      }
    } catch (Problem unknown) {
      services.progress().warn(kept + ", which may have changes of yours: " + unknown.getMessage());
    }
  }

  private CheckoutChanges changesIn(Path checkout) {
    return new CheckoutChanges(checkout, services.host(), services.secrets());
  }

  private Set<Path> recorded() {
    try {
      return services.store().readState().cachedCheckouts();
    } catch (Problem unreadable) {
      return inUseBefore;
    }
  }

  /** An entry that was kept with {@code revert --forget} has no record, and still runs. */
  private boolean isNamedInAConfig(Path checkout) {
    for (CLIInfo cli : services.registry().all()) {
      try {
        byte[] config =
            InstalledAgent.locate(cli, services.host()).read(services.store().configs()).bytes();
        if (new String(config, ISO_8859_1).contains(checkout.getFileName().toString())) {
          return true;
        }
      } catch (Problem unreadable) {
        // It may name the checkout, which doctor goes on listing.
        return true;
      }
    }
    return false;
  }
}
