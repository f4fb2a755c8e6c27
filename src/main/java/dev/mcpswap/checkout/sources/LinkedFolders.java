package dev.mcpswap.checkout.sources;

import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.LinkedPackages;
import dev.mcpswap.core.Regex;
import dev.mcpswap.host.FileContents;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;

/** The folders outside a checkout that its build may take code from. */
public final class LinkedFolders {
  private static final String MANIFEST =
      "(.*/)?(package\\.json|Cargo\\.toml|go\\.(mod|work)|pom\\.xml|\\w+\\.gradle(\\.kts)?|pyproject\\.toml)";
  private static final String PATH =
      "(?<![\\w./])\\.\\./[^\\s\"'<)]*+|(?<=file:|link:|path = \"|=> )/[^\\s\"']++";

  private LinkedFolders() {}

  public static Set<Path> of(BuildRecipe recipe, Path root, SourceSnapshot sources) {
    Set<Path> found = new TreeSet<>();
    for (String name : sources.files().keySet()) {
      if (Regex.matches(name, MANIFEST)) {
        Path manifest = root.resolve(name);
        found.addAll(namedIn(FileContents.readOrEmpty(manifest), manifest.resolveSibling("")));
      }
    }
    for (BuildRecipe.Step step : recipe.steps()) {
      found.addAll(namedIn(String.join(" ", step.words()), step.folder()));
    }
    recipe.steps().stream()
        .map(BuildRecipe.Step::folder)
        .distinct()
        .forEach(folder -> found.addAll(LinkedPackages.in(folder).targets().values()));
    found.removeIf(path -> path.startsWith(root) || !Files.exists(path));
    return found;
  }

  private static List<Path> namedIn(String text, Path folder) {
    return Regex.of(PATH)
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .filter(path -> Regex.matches(path, "[^*?:|>]*"))
        .map(path -> folder.resolve(path).normalize())
        .toList();
  }
}
