package dev.mcpswap.checkout.project.ecosystem.python;

import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.checkout.project.ecosystem.Manifest;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.git.GitLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a Python project's files say, whichever installer they were written for. */
record PythonProject(Path folder, Value manifest) {
  static final String MANIFEST = "pyproject.toml";
  static final String REQUIREMENTS = "requirements.txt";
  private static final int DEPTH = 2;

  static PythonProject in(Path folder) {
    return new PythonProject(folder, Manifest.read(folder.resolve(MANIFEST)));
  }

  Optional<String> name() {
    return manifest
        .get("project")
        .get("name")
        .or(poetry().get("name"))
        .string()
        .or(
            () ->
                Regex.of("(?m)^\\s*(?:setup\\()?name\\s*=\\s*[\"']?([\\w.-]+)[\"']?\\s*(,|$)")
                    .matcher(setup())
                    .results()
                    .map(match -> match.group(1))
                    .findFirst());
  }

  /** From the name of each to its {@code module:function}. */
  Map<String, String> scripts() {
    Map<String, String> scripts = new LinkedHashMap<>();
    poetry()
        .get("scripts")
        .mergedWith(manifest.get("project").get("scripts"))
        .members()
        .forEach(
            (name, target) ->
                target
                    .get("reference")
                    .or(target.get("callable"))
                    .or(target)
                    .string()
                    .ifPresent(text -> scripts.put(name, text)));
    Regex.of("([\\w.-]+)\\s*=\\s*([\\w.]+:[\\w.]+)")
        .matcher(setup().contains("console_scripts") ? setup() : "")
        .results()
        .forEach(match -> scripts.putIfAbsent(match.group(1), match.group(2)));
    return scripts;
  }

  /** The names of the packages that can be imported from it. */
  List<String> packages() {
    return roots().stream()
        .flatMap(root -> FileContents.list(root).stream())
        .filter(each -> Files.exists(each.resolve("__init__.py")))
        .map(each -> each.getFileName().toString())
        .toList();
  }

  /** Where its packages usually are. */
  List<Path> roots() {
    return Files.isDirectory(folder.resolve("src"))
        ? List.of(folder.resolve("src"), folder)
        : List.of(folder);
  }

  /** The folder of the checkout from which {@code module} is imported. */
  Optional<Path> rootOf(String module) {
    String path = module.replace('.', '/');
    return Stream.concat(
            roots().stream(),
            Stream.of(folder).flatMap(all -> SourceTree.folders(all, DEPTH).stream()))
        .filter(
            root ->
                root.equals(folder)
                    || roots().contains(root)
                    || !Files.exists(root.resolve("__init__.py")))
        .filter(
            root ->
                Stream.of(".py", "/__init__.py", "/__main__.py")
                    .anyMatch(ending -> Files.isRegularFile(root.resolve(path + ending))))
        .findFirst();
  }

  /**
   * Whether uv can make an environment of it. A build backend fails on a project that has nothing
   * to pack.
   */
  boolean suitsUv() {
    return manifest.get("project").isPresent()
        && (!manifest.get("build-system").isPresent() || isPackage());
  }

  /** Whether there is something to install besides its dependencies. */
  boolean isPackage() {
    String own = name().map(PythonProject::normalised).orElse(null);
    return own != null
        && (!scripts().isEmpty()
            || !setup().isEmpty()
            || rootOf(own).filter(roots()::contains).isPresent()
            || Stream.of("hatch", "setuptools", "flit", "pdm", "poetry", "maturin", "uv")
                .anyMatch(tool -> manifest.get("tool").get(tool).isPresent())
            || (!packages().isEmpty()
                && !manifest
                    .get("build-system")
                    .get("build-backend")
                    .string()
                    .orElse("")
                    .startsWith("hatchling")));
  }

  /** Many servers ask for their own version as they start, which only an installed package has. */
  boolean readsItsMetadata() {
    return isPackage()
        && roots().stream()
            .flatMap(root -> packages().stream().map(root::resolve))
            .flatMap(each -> FileContents.list(each).stream())
            .filter(file -> file.toString().endsWith(".py"))
            .anyMatch(
                file ->
                    Regex.contains(
                        FileContents.readOrEmpty(file),
                        "importlib(\\.| import )metadata|pkg_resources"));
  }

  boolean isPoetrys() {
    return Files.exists(folder.resolve("poetry.lock"))
        || (poetry().isPresent() && !manifest.get("project").isPresent());
  }

  /** Its own, or those of a workspace that it is a member of. */
  boolean isLockedByUv() {
    return GitLayout.upToRoot(folder).stream()
        .anyMatch(
            each ->
                each.equals(folder) ? Files.exists(each.resolve("uv.lock")) : Uv.isWorkspace(each));
  }

  /** The least minor version of Python 3 that it asks for; 0 if it does not say. */
  int leastMinorVersion() {
    String range =
        manifest
            .get("project")
            .get("requires-python")
            .or(poetry().get("dependencies").get("python"))
            .string()
            .orElse("");
    return Regex.of("(?:>=|\\^|~=?|==)\\s*3\\.(\\d{1,3})")
        .matcher(range)
        .results()
        .mapToInt(match -> Integer.parseInt(match.group(1)))
        .findFirst()
        .orElse(0);
  }

  Value poetry() {
    return manifest.get("tool").get("poetry");
  }

  String setup() {
    return FileContents.readOrEmpty(folder.resolve("setup.cfg"))
        + FileContents.readOrEmpty(folder.resolve("setup.py"));
  }

  /** A package's name as it is spelled in {@code site-packages}. */
  static String normalised(String name) {
    return Regex.of("[-_.]+").matcher(name.toLowerCase(Locale.ROOT)).replaceAll("_");
  }
}
