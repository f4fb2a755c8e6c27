package dev.mcpswap.relay;

import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.config.store.RecordedWatches;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.cmdline.RelayCall;
import dev.mcpswap.host.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the swaps of the relay's entry, in the state file. */
final class SwapFollower {
  private final RelayCall call;
  private final List<String> launch;
  private final Path stateFile;
  private final boolean edited;
  private long firstMade;
  private String stamp = "";
  private @Nullable WatchPlan newest;

  /** Takes the relay's own command line, in its two parts. */
  SwapFollower(RelayCall call, List<String> launch, Host host) {
    this.call = call;
    this.launch = launch;
    this.edited = call.wasEdited(launch);
    this.stateFile = host.resolve(call.state());
  }

  /** The plan of the swap in force; empty once the entry is no longer watched. */
  Optional<WatchPlan> plan() {
    String now = stamp();
    if (!now.equals(stamp)) {
      stamp = now;
      try {
        List<WatchPlan> plans =
            RecordedWatches.in(stateFile).stream()
                .map(WatchPlan::of)
                .filter(plan -> plan.entry().equals(call.entry()))
                .toList();
        // Of two, the newer has only reached the config if this relay was started with it.
        newest =
            plans.stream()
                .filter(plan -> canFollow(plan) && command(plan).equals(launch))
                .findFirst()
                .orElse(plans.isEmpty() ? null : plans.get(plans.size() - 1));
      } catch (Problem unreadable) {
        // No swap can be made until the file is repaired, so the last one known still holds.
      }
    }
    firstMade = firstMade == 0 && newest != null ? newest.made() : firstMade;
    return Optional.ofNullable(newest);
  }

  /** Whether the agent would have started the relay in the same way for {@code plan}. */
  boolean canFollow(WatchPlan plan) {
    return plan.surroundings().equals(call.surroundings()) && (!edited || plan.made() == firstMade);
  }

  /**
   * The plan's words, and then those that the agent or a shell has filled in. A launch that was
   * edited by hand stays as it is.
   */
  List<String> command(WatchPlan plan) {
    if (edited) {
      return launch;
    }
    return Stream.concat(plan.words().stream(), launch.stream().skip(call.replaceable())).toList();
  }

  /** Whether somebody has changed the launch in the entry by hand. */
  boolean wasEdited() {
    return edited;
  }

  Path stateFile() {
    return stateFile;
  }

  /** Every write of the state makes a new file. */
  private String stamp() {
    try {
      BasicFileAttributes file = Files.readAttributes(stateFile, BasicFileAttributes.class);
      long modified = file.lastModifiedTime().to(TimeUnit.NANOSECONDS);
      return file.fileKey() + " " + file.size() + " " + modified;
    } catch (IOException gone) {
      return "gone";
    }
  }
}
