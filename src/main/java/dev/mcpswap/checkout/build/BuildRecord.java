package dev.mcpswap.checkout.build;

import dev.mcpswap.checkout.sources.BuildOutputs;
import dev.mcpswap.checkout.sources.SourceSnapshot;
import dev.mcpswap.core.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The last build of a checkout, for every process that runs it.
 *
 * @param sources those that it was made from, with its own products as it left them
 * @param linked the folders outside the checkout that they include
 * @param gone the sources that were deleted since the last build that went well
 * @param good that build
 * @param ended in milliseconds from 1970; 0 if it stands for nothing, as when it was cut short
 * @param failure null if it went well; safe to show
 */
record BuildRecord(
    SourceSnapshot sources,
    Set<String> linked,
    Set<String> gone,
    BuildOutputs products,
    Good good,
    long ended,
    @Nullable Problem failure) {
  static final BuildRecord NONE =
      new BuildRecord(
          SourceSnapshot.EMPTY,
          Set.of(),
          Set.of(),
          BuildOutputs.NONE,
          new Good(BuiltFiles.NONE, List.of(), "", 0),
          0,
          null);

  private static final long FAILURE_HOLDS_MILLIS = 10_000;

  /**
   * A build that went well.
   *
   * @param output the lines of its output that the launch is taken from
   * @param toolchain a digest of the tools and their settings
   */
  record Good(BuiltFiles made, List<String> output, String toolchain, long millis) {}

  /**
   * Whether it stands for unchanged sources at {@code now}. The cause of a failure may lie
   * elsewhere, such as in the network, so that is soon tried again.
   */
  boolean holdsAt(long now) {
    return failure == null ? ended > 0 : now - ended < FAILURE_HOLDS_MILLIS;
  }

  Set<Path> linkedFolders(Path project) {
    return linked.stream().map(project::resolve).collect(Collectors.toSet());
  }

  BuildRecord wentWell(Good build) {
    return new BuildRecord(
        sources, linked, Set.of(), products, build, System.currentTimeMillis(), null);
  }

  BuildRecord failed(Problem why, long when) {
    return new BuildRecord(sources, linked, gone, products, good, when, why);
  }

  /** What remains true of it once another build has begun. */
  BuildRecord superseded() {
    return new BuildRecord(sources, linked, gone, products, good, 0, null);
  }
}
