package dev.mcpswap.checkout.sources;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Tells what a build wrote from what somebody saved while it ran, among the files that git does not
 * ignore. A file in doubt counts as edited: that costs a build, where the other mistake would let a
 * call meet old code.
 *
 * <p>A file that changes during a build is taken for its product if:
 *
 * <ul>
 *   <li>the swap's own build creates it, or writes it again as it was;
 *   <li>it is new, in a folder that holds nothing but products;
 *   <li>it changed during the build before too, and not in between, and either that was the swap's
 *       build or it now has the same content again.
 * </ul>
 *
 * <p>It is one no longer once it has changed between two builds, and the next leaves it alone.
 *
 * @param doubtful the other files that changed during the last build, as it left them
 * @param ofSwap whether that was a swap's build
 */
public record BuildOutputs(Set<String> known, SourceSnapshot doubtful, boolean ofSwap) {
  public static final BuildOutputs NONE = new BuildOutputs(Set.of(), SourceSnapshot.EMPTY, false);

  /**
   * What is known after one more build.
   *
   * @param built the sources as the build before took them
   */
  public BuildOutputs after(
      SourceSnapshot built, SourceSnapshot before, SourceSnapshot after, boolean bySwap) {
    Set<String> during = before.touchedIn(after);
    Set<String> products = new HashSet<>(known);
    products.removeIf(
        file -> !built.stamp(file).hasSameContent(before.stamp(file)) && !during.contains(file));
    Predicate<String> amongProducts = during.isEmpty() ? any -> false : amongProducts(before);
    Map<String, FileStamp> unclear = new HashMap<>();
    for (String file : during) {
      boolean isNew = before.stamp(file).hasSameContent(FileStamp.MISSING);
      boolean isAsItWas = before.stamp(file).hasSameContent(after.stamp(file));
      boolean onlyInBuilds =
          doubtful.files().containsKey(file)
              && doubtful.stamp(file).isUntouched(before.stamp(file));
      if ((bySwap && (isNew || isAsItWas))
          || (isNew && amongProducts.test(file))
          || (onlyInBuilds && (ofSwap || isAsItWas))) {
        products.add(file);
      } else if (!products.contains(file)) {
        unclear.put(file, after.stamp(file));
      }
    }
    return new BuildOutputs(products, new SourceSnapshot(unclear), bySwap);
  }

  /** What a build was made from. Which state of a doubtful file it saw, nobody knows. */
  public SourceSnapshot sources(SourceSnapshot before, SourceSnapshot after) {
    Map<String, FileStamp> all = new HashMap<>(before.files());
    known.forEach(file -> all.put(file, after.stamp(file)));
    doubtful.files().keySet().forEach(file -> all.put(file, FileStamp.UNKNOWN));
    return new SourceSnapshot(all);
  }

  /** Goes by the nearest folder above a file that holds any. */
  private Predicate<String> amongProducts(SourceSnapshot all) {
    Map<String, Boolean> onlyProducts = new HashMap<>();
    for (String file : all.files().keySet()) {
      foldersOf(file)
          .forEach(folder -> onlyProducts.merge(folder, known.contains(file), Boolean::logicalAnd));
    }
    return file ->
        foldersOf(file).stream()
            .map(onlyProducts::get)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(false);
  }

  private static List<String> foldersOf(String file) {
    List<String> nearestFirst = new ArrayList<>();
    for (int at = file.lastIndexOf('/'); at > 0; at = file.lastIndexOf('/', at - 1)) {
      nearestFirst.add(file.substring(0, at));
    }
    return nearestFirst;
  }
}
