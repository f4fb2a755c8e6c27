package dev.mcpswap.checkout.project.ecosystem;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuildRecipe.Step;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Python projects, run from their sources by uv. */
final class Uv implements Ecosystem {
  private static final String MANIFEST = "pyproject.toml";
  private static final String PURPOSE = "run a Python project";
  private static final BuildRecipe.Install INSTALL =
      new BuildRecipe.Install(
          List.of(MANIFEST, "uv.lock", "uv.toml", ".python-version"),
          List.of(".venv/bin", ".venv/Scripts"));

  private static final BuildRecipe.Install MANAGED =
      new BuildRecipe.Install(
          List.of(MANIFEST, "poetry.lock", "poetry.toml", "pdm.lock", "Pipfile", "Pipfile.lock"),
          INSTALL.products());

  @Override
  public List<String> manifests() {
    return List.of(MANIFEST);
  }

  @Override
  public List<String> names(Path folder) {
    Value manifest = Manifest.read(folder.resolve(MANIFEST));
    Value project = manifest.get("tool").get("poetry").mergedWith(manifest.get("project"));
    List<String> names = new ArrayList<>(project.get("name").string().stream().toList());
    for (Map.Entry<String, Value> script : project.get("scripts").members().entrySet()) {
      names.add(script.getKey());
      script.getValue().string().ifPresent(path -> names.add(path.replaceFirst("[.:].*", "")));
    }
    for (Path root : names.isEmpty() ? List.<Path>of() : List.of(folder, folder.resolve("src"))) {
      FileContents.list(root).stream()
          .filter(module -> Files.exists(module.resolve("__init__.py")))
          .forEach(module -> names.add(module.getFileName().toString()));
    }
    return names;
  }

  @Override
  public List<String> entryPoints(Path folder) {
    Value manifest = Manifest.read(folder.resolve(MANIFEST));
    return List.copyOf(manifest.get("project").get("scripts").members().keySet());
  }

  @Override
  public boolean has(Path folder, String entry) {
    return entry.endsWith(".py")
        || entryPoints(folder).contains(entry)
        || Project.moduleIn(folder, entry).isPresent();
  }

  @Override
  public boolean isRunBy(String runner) {
    return runner.matches(
        "(python|pypy)[\\d.]*|py|uvx?|pipx|poetry|pdm|pipenv|hatch|rye|(fast)?mcp");
  }

  @Override
  public BuildRecipe recipe(Path folder, @Nullable String entry, Host host) {
    if (entry != null && !entryPoints(folder).contains(entry)) {
      if (entry.endsWith(".py")) {
        Path file = folder.resolve(entry).normalize();
        return running(
            folder, host, built -> Files.exists(file) ? null : file + " does not exist", file);
      } else if (Project.moduleIn(folder, entry).isPresent()) {
        // Python looks for a module in its working folder first, which may be another checkout.
        boolean isFlat = !Project.moduleIn(folder, entry).get().startsWith(folder.resolve("src"));
        return isFlat
            ? running(folder, host, built -> null, "--directory", folder, "python", "-m", entry)
            : running(folder, host, built -> null, "python", "-m", entry);
      }
    }
    String script = script(folder, entry);
    return running(folder, host, built -> flaw(folder, script, built, host), script);
  }

  @Override
  public BuildRecipe preparation(Path folder, BuildChoice choice, Host host) {
    if (choice.tool().matches("poetry|pdm|pipenv")) {
      Step install = Step.in(folder, choice.tool(), "install").installing(MANAGED);
      return new BuildRecipe(List.of(install), built -> BuiltServer.ofSources());
    }
    if (!Manifest.read(folder.resolve(MANIFEST)).get("project").isPresent()) {
      return BuildRecipe.of(BuiltServer.ofSources());
    }
    boolean isScript = entryPoints(folder).contains(choice.program());
    return running(
        folder, host, built -> isScript ? flaw(folder, choice.program(), built, host) : null);
  }

  /**
   * With --project the server keeps the agent's working folder, and --inexact leaves the packages
   * alone that the developer installed besides.
   *
   * @param flaw is told whether the build ran
   */
  private static BuildRecipe running(
      Path folder, Host host, Function<Boolean, @Nullable String> flaw, Object... launch) {
    Path uv = host.require("uv", PURPOSE);
    Object[] words =
        Stream.concat(Stream.of(uv, "run", "--project", folder), Stream.of(launch)).toArray();
    List<String> command =
        new ArrayList<>(List.of("uv", "sync", "--inexact", "--project", folder.toString()));
    Map<String, Path> copied = copied(folder);
    // uv would build a copy again only for a change of its manifest.
    copied.keySet().forEach(name -> command.add("--reinstall-package=" + name));
    Step sync = new Step(folder, command, INSTALL.copying(List.copyOf(copied.values())));
    return new BuildRecipe(
        List.of(sync), built -> BuiltServer.ofSources(words).flawed(flaw.apply(built.isPresent())));
  }

  @Override
  public List<String> following(
      Path folder, @Nullable String entry, String url, String ref, String subfolder, Host host) {
    String from =
        "git+" + url + "@" + ref + (subfolder.isEmpty() ? "" : "#subdirectory=" + subfolder);
    return List.of(host.require("uvx", PURPOSE).toString(), "--from", from, script(folder, entry));
  }

  /** Every installer notes where it took a local package from, also for {@code pip install -e}. */
  @Override
  public List<Path> linked(Path folder) {
    List<Path> found = new ArrayList<>(Ecosystem.super.linked(folder));
    List<Path> libraries = new ArrayList<>(FileContents.list(folder.resolve(".venv/lib")));
    libraries.add(folder.resolve(".venv/Lib"));
    for (Path library : libraries) {
      for (Path installed : FileContents.list(library.resolve("site-packages"))) {
        Value origin =
            installed.toString().endsWith(".dist-info")
                ? Manifest.readOrEmpty(installed.resolve("direct_url.json"))
                : Value.ABSENT;
        origin
            .get("url")
            .string()
            .filter(url -> origin.get("dir_info").isPresent())
            .map(url -> PathText.withoutScheme(URLDecoder.decode(url.replace("+", "%2B"), UTF_8)))
            .ifPresent(path -> found.add(folder.resolve(path)));
      }
    }
    return found;
  }

  /** The local packages that are not installed as editable, by name. */
  private static Map<String, Path> copied(Path folder) {
    Map<String, Path> copied = new TreeMap<>();
    Value sources = Manifest.read(folder.resolve(MANIFEST)).at(KeyPath.of("tool", "uv", "sources"));
    sources
        .members()
        .forEach(
            (name, source) ->
                source
                    .get("path")
                    .string()
                    .map(path -> folder.resolve(path).normalize())
                    .filter(path -> Files.isDirectory(path) && !source.get("editable").is(true))
                    .ifPresent(path -> copied.put(name, path)));
    return copied;
  }

  private String script(Path folder, @Nullable String entry) {
    List<String> packageName = names(folder).stream().limit(1).toList();
    List<String> preferred = new ArrayList<>(packageName);
    packageName.forEach(name -> preferred.add(name.replace('_', '-')));
    return EntryPoints.choose(
        folder, "[project.scripts] entry", entryPoints(folder), entry, preferred);
  }

  /** Without the script in its environment, uv would silently run one of that name from PATH. */
  private static @Nullable String flaw(Path folder, String script, boolean built, Host host) {
    Value manifest = Manifest.read(folder.resolve(MANIFEST));
    Value forced = manifest.get("tool").get("uv").get("package");
    boolean packaged =
        forced.is(true) || (manifest.get("build-system").isPresent() && !forced.is(false));
    String environment = host.variable("UV_PROJECT_ENVIRONMENT").orElse(".venv");
    String bin = host.os() == Os.WINDOWS ? "Scripts" : "bin";
    boolean installed =
        FileContents.upwards(folder).stream()
            .filter(root -> root.equals(folder) || isWorkspace(root))
            .map(root -> root.resolve(environment).resolve(bin).resolve(host.os().program(script)))
            .anyMatch(Files::exists);
    if (installed || (packaged && !built)) {
      return null;
    }
    String missing = "uv does not install the script " + script;
    return packaged
        ? missing + "; run `uv sync` in " + folder + " to see why"
        : missing + ", since " + folder.resolve(MANIFEST) + " has no [build-system]";
  }

  private static boolean isWorkspace(Path folder) {
    Value manifest = Manifest.readOrEmpty(folder.resolve(MANIFEST));
    return manifest.get("tool").get("uv").get("workspace").isPresent();
  }
}
