package dev.mcpswap.checkout.project.ecosystem;

import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.checkout.project.ProjectSettings;
import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.cmdline.PackageSpec;
import dev.mcpswap.host.FileContents;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses among a project's entry points, and never guesses between equals. */
public final class EntryPoints {
  private static final String NAME_OF_A_SERVER =
      "(?i)(.*[-_.])?(mcp|server|stdio)(\\.py)?|mcp[-_]server.*";

  private static final Map<String, String> INTERPRETERS =
      Map.of(
          "js",
          "node",
          "mjs",
          "node",
          "py",
          "python3",
          "rb",
          "ruby",
          "php",
          "php",
          "sh",
          "sh",
          "pl",
          "perl",
          "ts",
          "deno run -A",
          "csproj",
          "dotnet run --project");

  private EntryPoints() {}

  /**
   * The one that was asked for, else the first of {@code preferred} that exists, else the only one,
   * or the only one that is named like a server.
   *
   * @param noun what the ecosystem calls one, for messages
   */
  public static String choose(
      Path folder, String noun, List<String> all, @Nullable String asked, List<String> preferred) {
    if (all.isEmpty()) {
      throw none(folder, noun);
    }
    String choices = String.join(", ", all);
    if (asked != null && !all.contains(asked)) {
      throw new Problem(folder + " has no " + noun + " " + asked + "; --entry takes: " + choices);
    }
    List<String> named =
        all.stream()
            .filter(each -> Regex.matches(PackageSpec.lastSegment(each), NAME_OF_A_SERVER))
            .toList();
    Optional<String> chosen =
        Optional.ofNullable(asked)
            .or(
                () ->
                    preferred.stream()
                        .flatMap(
                            name ->
                                all.stream()
                                    .filter(
                                        each ->
                                            each.replace('_', '-').equals(name.replace('_', '-'))))
                        .findFirst())
            .or(
                () ->
                    Stream.of(all, named)
                        .filter(some -> some.size() == 1)
                        .map(some -> some.get(0))
                        .findFirst());
    if (chosen.isEmpty()) {
      String likeliest = (named.isEmpty() ? all : named).get(0);
      String others =
          String.join(", ", all.stream().filter(each -> !each.equals(likeliest)).toList());
      throw new Problem(
          "cannot tell which "
              + noun
              + " of "
              + folder
              + " is the server; add `--entry "
              + Shell.quote(likeliest)
              + "`, or name another: "
              + others);
    }
    return chosen.get();
  }

  public static Problem none(Path folder, String noun) {
    List<String> members =
        Project.at(folder).members().stream()
            .map(member -> folder.relativize(member.folder()).toString())
            .sorted(Comparator.comparing(member -> !Regex.contains(member, "(?i)mcp|server")))
            .limit(20)
            .toList();
    String others =
        members.size() < 2
            ? ""
            : ", or name another: " + String.join(", ", members.subList(1, members.size()));
    String advice =
        members.isEmpty()
            ? givenLaunch(folder)
            : "for its member, add `--repo "
                + Shell.quote(folder.resolve(members.get(0)))
                + "`"
                + others;
    return new Problem(folder + " has no " + noun + "; " + advice);
  }

  /** The advice to give the launch, filled in from a file that may be the server. */
  private static String givenLaunch(Path folder) {
    for (Path file :
        SourceTree.folders(folder, 1).stream()
            .flatMap(each -> FileContents.list(each).stream())
            .toList()) {
      String name = PathText.of(folder.relativize(file));
      String interpreter = INTERPRETERS.get(Regex.replaceFirst(name, ".*\\.", ""));
      if (interpreter != null
          && (name.endsWith("proj")
              || Regex.matches(name, "(?i)(.*[/_-])?(server|mcp|main|index)\\.\\w+"))) {
        List<String> words = new ArrayList<>(List.of(interpreter.split(" ")));
        words.add(1, "--");
        words.add(file.toString());
        return "if " + name + " is the server, add `--command " + Shell.join(words) + "`";
      }
    }
    return "give the launch with `--command EXE -- ARG...` or in "
        + ProjectSettings.FILE
        + ", or name a server that runs already with `--url URL`";
  }
}
