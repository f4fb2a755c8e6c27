package dev.mcpswap.checkout.sources;

import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.core.Regex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Tells what a build wrote from what somebody saved while it ran, among the files that git does not
 * ignore. A file in doubt counts as edited: that costs a build, where the other mistake would let a
 * call meet old code. The next build ends the doubt, since a formatter or a generator then leaves
 * the file as it is.
 *
 * <p>A file that changes during a build is taken for its product only if:
 *
 * <ul>
 *   <li>a command's build, during which hardly anybody edits, writes it in an output folder, or
 *       creates it as data or in a new folder;
 *   <li>it is new, in a folder that holds nothing but products;
 *   <li>builds that nothing else has caused keep changing it, or keep adding files like it.
 * </ul>
 *
 * <p>It is one no longer once it has changed between two builds, and the next leaves it alone.
 *
 * @param known the products. A {@link #kindOf kind} among them stands for all new files of it
 * @param edited the files that were seen to change between builds
 * @param rewritten those that the last build wrote again, as a formatter does
 * @param suspects the kinds of the other files that changed during the last build
 * @param doubtful those files, as it left them
 */
public record BuildOutputs(
    Set<String> known,
    Set<String> edited,
    Set<String> rewritten,
    Map<String, Suspect> suspects,
    SourceSnapshot doubtful) {
  public static final BuildOutputs NONE =
      new BuildOutputs(Set.of(), Set.of(), Set.of(), Map.of(), SourceSnapshot.EMPTY);

  /** Three builds in a row for a time stamp, and nine for anything else. */
  private static final int PROOF = 9;

  private static final int ONLY_NUMBERS_DIFFER = 4;

  /**
   * How much speaks for a build as the writer.
   *
   * @param outline a hash of the content without its numbers; for a new file, of its name
   */
  public record Suspect(int evidence, int outline) {}

  /**
   * What was seen of one build.
   *
   * @param meanwhile the files that differed at some time while it ran
   * @param finished false if it was cancelled
   * @param inOutputFolder whether a file lies where the build is expected to write
   * @param text a file's content now
   */
  public record Build(
      SourceSnapshot before,
      SourceSnapshot after,
      Set<String> meanwhile,
      boolean ofCommand,
      boolean finished,
      Predicate<String> inOutputFolder,
      UnaryOperator<String> text) {}

  /**
   * What is known after one more build.
   *
   * @param built the sources as the build before took them
   */
  public BuildOutputs after(SourceSnapshot built, Build build) {
    SourceSnapshot before = build.before();
    Set<String> between =
        built.files().isEmpty() ? Set.of() : built.with(doubtful).changedIn(before);
    Set<String> during = before.touchedIn(build.after());
    during.addAll(build.meanwhile());
    Set<String> products = new HashSet<>(known);
    products.removeIf(
        file ->
            !file.contains("*")
                && !during.contains(file)
                && (between.contains(file) || !before.has(file)));
    Set<String> byHand = new HashSet<>(edited);
    byHand.addAll(between);
    byHand.removeIf(file -> !before.has(file));
    Set<String> unclear = new HashSet<>();
    Set<String> again = new HashSet<>();
    Map<String, Suspect> suspected = new HashMap<>();
    Predicate<String> isProduct = during.isEmpty() ? any -> false : productsOf(build);
    for (String file : during) {
      if (isProduct.test(file)) {
        products.add(file);
      } else if (!build.meanwhile().contains(file)
          && before.stamp(file).hasSameContent(build.after().stamp(file))) {
        // The first time, it may have been changed and changed back.
        again.add(file);
        unclear.addAll(build.ofCommand() || rewritten.contains(file) ? Set.of() : Set.of(file));
      } else {
        again.addAll(rewritten.contains(file) ? Set.of(file) : Set.of());
        unclear.addAll(before.has(file) || build.after().has(file) ? Set.of(file) : Set.of());
        suspected.merge(
            kindOf(file, before),
            suspect(file, build, between.isEmpty(), byHand.contains(file)),
            (one, other) -> one);
      }
    }
    suspected.forEach(
        (kind, suspect) -> products.addAll(suspect.evidence() >= PROOF ? Set.of(kind) : Set.of()));
    unclear.stream()
        .filter(file -> products.contains(kindOf(file, before)))
        .toList()
        .forEach(products::add);
    unclear.removeAll(products);
    again.addAll(build.finished() ? Set.of() : rewritten);
    return new BuildOutputs(products, byHand, again, suspected, build.after().only(unclear));
  }

  /** What a build was made from. Which state of a doubtful file it saw, nobody knows. */
  public SourceSnapshot sources(SourceSnapshot before, SourceSnapshot after) {
    Map<String, FileStamp> all = new HashMap<>();
    known.stream()
        .filter(file -> !file.contains("*"))
        .forEach(file -> all.put(file, after.stamp(file)));
    doubtful.files().keySet().forEach(file -> all.put(file, FileStamp.UNKNOWN));
    return before.with(new SourceSnapshot(all));
  }

  /**
   * The files that differ in {@code now}, while a build of {@code before} runs, and are not known
   * for its products.
   */
  public Set<String> editsIn(SourceSnapshot before, SourceSnapshot now) {
    Set<String> changed = before.changedIn(now);
    if (!changed.isEmpty()) {
      changed.removeIf(
          productsOf(new Build(before, now, Set.of(), false, false, any -> false, file -> "")));
    }
    return changed;
  }

  /** Whether the last build changed such a file too, so that this one may be doing it itself. */
  public boolean isSuspect(String file, SourceSnapshot before) {
    return suspects.containsKey(kindOf(file, before));
  }

  /** A file's name; for a new one, whose name may be another each time, its folder and ending. */
  private static String kindOf(String file, SourceSnapshot before) {
    return before.has(file) ? file : Regex.replaceFirst(file, "[^/]*?(\\.[a-z]+)?$", "*$1");
  }

  private Suspect suspect(String file, Build build, boolean unprompted, boolean wasEdited) {
    String text = build.before().has(file) ? build.text().apply(file) : file;
    int outline = Set.copyOf(Exclusions.withoutNumbers(text).lines().toList()).hashCode();
    Suspect earlier = suspects.get(kindOf(file, build.before()));
    if (earlier == null || !build.finished() || !unprompted) {
      return new Suspect(build.finished() ? 1 : 0, outline);
    }
    int weight =
        earlier.outline() != outline ? (wasEdited ? 0 : 1) : (wasEdited ? 1 : ONLY_NUMBERS_DIFFER);
    return new Suspect(earlier.evidence() + weight, outline);
  }

  private Predicate<String> productsOf(Build build) {
    SourceSnapshot before = build.before();
    Map<String, Boolean> onlyProducts = new HashMap<>();
    for (String file : before.files().keySet()) {
      foldersOf(file)
          .forEach(folder -> onlyProducts.merge(folder, known.contains(file), Boolean::logicalAnd));
    }
    return file -> {
      if (known.contains(file)
          || known.contains(kindOf(file, before))
          || (build.ofCommand() && build.inOutputFolder().test(file))) {
        return true;
      }
      List<String> folders = foldersOf(file);
      boolean inNewFolder = !folders.isEmpty() && !onlyProducts.containsKey(folders.get(0));
      // The nearest folder above it that holds any file decides.
      boolean amongProducts =
          folders.stream()
              .map(onlyProducts::get)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(false);
      return !before.has(file)
          && (amongProducts || (build.ofCommand() && (inNewFolder || !SourceTree.isCode(file))));
    };
  }

  private static List<String> foldersOf(String file) {
    List<String> nearestFirst = new ArrayList<>();
    for (int at = file.lastIndexOf('/'); at > 0; at = file.lastIndexOf('/', at - 1)) {
      nearestFirst.add(file.substring(0, at));
    }
    return nearestFirst;
  }
}
