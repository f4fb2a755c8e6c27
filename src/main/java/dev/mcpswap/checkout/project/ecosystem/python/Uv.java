package dev.mcpswap.checkout.project.ecosystem.python;

import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuildRecipe.Step;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.ecosystem.Manifest;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The launches of a project whose environment uv keeps. */
final class Uv {
  private static final String MANIFEST = PythonProject.MANIFEST;
  private static final String PURPOSE = "run a Python project";
  private static final BuildRecipe.Install INSTALL =
      new BuildRecipe.Install(
          List.of(MANIFEST, "uv.lock", "uv.toml", ".python-version"),
          List.of(".venv/bin", ".venv/Scripts"));

  static final BuildRecipe.Install MANAGED =
      new BuildRecipe.Install(
          List.of(MANIFEST, "poetry.lock", "poetry.toml", "pdm.lock", "Pipfile", "Pipfile.lock"),
          INSTALL.products());

  private Uv() {}

  /** Takes a script, a file or a module. */
  static BuildRecipe of(PythonProject project, String program, Host host) {
    Path folder = project.folder();
    if (!isPackaged(project.manifest())) {
      // uv then installs only the dependencies, and leaves any release that is there.
      List<String> forced = CheckoutFirst.argumentsFor(project, program).orElse(List.of());
      if (forced.size() > 1) {
        return running(
            project,
            host,
            built -> null,
            Stream.concat(Stream.of("python"), forced.stream()).toArray());
      }
    }
    if (project.scripts().containsKey(program)) {
      return running(project, host, built -> flaw(folder, program, built, host), program);
    }
    if (program.endsWith(".py")) {
      Path file = folder.resolve(program).normalize();
      return running(
          project, host, built -> Files.exists(file) ? null : file + " does not exist", file);
    }
    // Python looks for a module in its working folder first, which may be another checkout.
    return project.rootOf(program).filter(folder::equals).isPresent()
        ? running(project, host, built -> null, "--directory", folder, "python", "-m", program)
        : running(project, host, built -> null, "python", "-m", program);
  }

  /**
   * What puts an entry's own command, which may run the script {@code program}, into the
   * environment.
   */
  static BuildRecipe before(PythonProject project, String program, Host host) {
    boolean isScript = project.scripts().containsKey(program);
    return running(
        project,
        host,
        built ->
            isScript ? flaw(project.folder(), program, built, host) : leftRelease(project, host));
  }

  /** A file that lists its own dependencies. */
  static BuildRecipe ofScript(Path folder, Path file, Host host) {
    Step sync =
        Step.in(folder, "uv", "sync", "--script", file)
            .installing(
                new BuildRecipe.Install(List.of(PathText.of(folder.relativize(file))), List.of()));
    Path uv = host.require("uv", PURPOSE);
    return new BuildRecipe(
        List.of(sync), built -> BuiltServer.ofSources(uv, "run", "--script", file));
  }

  /**
   * With --project the server keeps the agent's working folder, and --inexact leaves the packages
   * alone that the developer installed besides.
   *
   * @param flaw is told whether the build ran
   */
  private static BuildRecipe running(
      PythonProject project,
      Host host,
      Function<Boolean, @Nullable String> flaw,
      Object... launch) {
    Path folder = project.folder();
    Path uv = host.require("uv", PURPOSE);
    Object[] words =
        Stream.concat(Stream.of(uv, "run", "--project", folder), Stream.of(launch)).toArray();
    List<String> command =
        new ArrayList<>(List.of("uv", "sync", "--inexact", "--project", folder.toString()));
    Map<String, Path> copied = copied(project);
    // uv would build a copy again only for a change of its manifest.
    copied.keySet().forEach(name -> command.add("--reinstall-package=" + name));
    Step sync = new Step(folder, command, INSTALL.copying(List.copyOf(copied.values())));
    return new BuildRecipe(
        List.of(sync), built -> BuiltServer.ofSources(words).flawed(flaw.apply(built.isPresent())));
  }

  /** The local packages that are not installed as editable, by name. */
  private static Map<String, Path> copied(PythonProject project) {
    Map<String, Path> copied = new TreeMap<>();
    Value sources = project.manifest().at(KeyPath.of("tool", "uv", "sources"));
    sources
        .members()
        .forEach(
            (name, source) ->
                source
                    .get("path")
                    .string()
                    .map(path -> project.folder().resolve(path).normalize())
                    .filter(path -> Files.isDirectory(path) && !source.get("editable").is(true))
                    .ifPresent(path -> copied.put(name, path)));
    return copied;
  }

  /** Without the script in its environment, uv would silently run one of that name from PATH. */
  private static @Nullable String flaw(Path folder, String script, boolean built, Host host) {
    boolean packaged = isPackaged(Manifest.read(folder.resolve(MANIFEST)));
    String environment = host.variable("UV_PROJECT_ENVIRONMENT").orElse(".venv");
    String bin = host.os() == Os.WINDOWS ? "Scripts" : "bin";
    boolean installed =
        FileContents.upwards(folder).stream()
            .filter(root -> root.equals(folder) || isWorkspace(root))
            .map(root -> root.resolve(environment).resolve(bin).resolve(host.os().program(script)))
            .anyMatch(Files::exists);
    if (packaged && (installed || !built)) {
      return null;
    }
    String missing = "uv does not install the script " + script;
    return packaged
        ? missing + "; run `uv sync` in " + folder + " to see why"
        : missing + ", since " + folder.resolve(MANIFEST) + " has no [build-system]";
  }

  /** An entry's own command would import that instead of the checkout. */
  private static @Nullable String leftRelease(PythonProject project, Host host) {
    Environment own = Environment.at(project.folder().resolve(".venv"), host.os());
    String name = project.name().orElse("");
    boolean isThere =
        !isPackaged(project.manifest())
            && project.packages().stream()
                .anyMatch(
                    each ->
                        own.ownLibraries().stream()
                            .map(library -> library.resolve(each))
                            .anyMatch(Files::isDirectory));
    return isThere
        ? own.prefix()
            + " holds an installed copy of the project, which would run instead; remove it with `uv"
            + " pip uninstall "
            + Shell.quote(name)
            + "`"
        : null;
  }

  /** Whether uv installs the project itself, and not only what it needs. */
  private static boolean isPackaged(Value manifest) {
    Value forced = manifest.get("tool").get("uv").get("package");
    return forced.is(true) || (manifest.get("build-system").isPresent() && !forced.is(false));
  }

  static boolean isWorkspace(Path folder) {
    Value manifest = Manifest.readOrEmpty(folder.resolve(MANIFEST));
    return manifest.get("tool").get("uv").get("workspace").isPresent();
  }
}
