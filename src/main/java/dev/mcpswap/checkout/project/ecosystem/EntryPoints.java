package dev.mcpswap.checkout.project.ecosystem;

import dev.mcpswap.checkout.project.ProjectSettings;
import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.core.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses among a project's entry points, and never guesses between equals. */
public final class EntryPoints {
  private EntryPoints() {}

  /**
   * The one that was asked for, else the first of {@code preferred} that exists, else the only one.
   *
   * @param noun what the ecosystem calls one, for messages
   */
  static String choose(
      Path folder, String noun, List<String> all, @Nullable String asked, List<String> preferred) {
    if (all.isEmpty()) {
      throw none(folder, noun);
    }
    String choices = String.join(", ", all);
    if (asked != null && !all.contains(asked)) {
      throw new Problem(folder + " has no " + noun + " " + asked + "; --entry takes: " + choices);
    }
    Optional<String> chosen =
        Stream.concat(Stream.ofNullable(asked), preferred.stream())
            .filter(all::contains)
            .findFirst();
    if (chosen.isEmpty() && all.size() > 1) {
      String doubt = "cannot tell which " + noun + " of " + folder + " is the server";
      throw new Problem(doubt + "; choose with --entry: " + choices);
    }
    return chosen.orElse(all.get(0));
  }

  public static Problem none(Path folder, String noun) {
    List<String> members =
        SourceTree.folders(folder, 3).stream()
            .filter(below -> !below.equals(folder))
            .filter(below -> Ecosystem.all().stream().anyMatch(each -> each.recognises(below)))
            .map(below -> folder.relativize(below).toString())
            .limit(20)
            .toList();
    String pick = "pick a member with --repo (" + String.join(", ", members) + "), or ";
    String give = "give the launch with `--command EXE -- ARG...` or in " + ProjectSettings.FILE;
    return new Problem(folder + " has no " + noun + "; " + (members.isEmpty() ? "" : pick) + give);
  }
}
