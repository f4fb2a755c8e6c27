package dev.mcpswap.checkout.project.ecosystem.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuildRecipe.Step;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.checkout.project.ecosystem.Ecosystem;
import dev.mcpswap.checkout.project.ecosystem.EntryPoints;
import dev.mcpswap.checkout.project.ecosystem.Manifest;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import dev.mcpswap.host.git.GitLayout;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Python projects, which run from their sources. {@link EnvironmentChoice} says in what. */
public final class Python implements Ecosystem {
  /**
   * Makes the folder that follows it the first place for imports, before any release that the
   * environment holds. PYTHONPATH would not do, since some agents drop it from an entry.
   */
  private static final String FROM_CHECKOUT = "import sys; sys.path[0] = sys.argv.pop(1); ";

  @Override
  public List<String> manifests() {
    return List.of(PythonProject.MANIFEST, "setup.py", PythonProject.REQUIREMENTS);
  }

  /** Documentation has requirements too, and any package a server.py. */
  @Override
  public boolean recognises(Path folder) {
    if (Files.isRegularFile(folder.resolve(PythonProject.MANIFEST))
        || FileContents.readOrEmpty(folder.resolve("setup.py")).contains("setuptools")) {
      return true;
    }
    if (Files.isRegularFile(folder.resolve(PythonProject.REQUIREMENTS))) {
      return !PythonFiles.isAside(folder) || Files.exists(folder.resolve(".git"));
    }
    return GitLayout.upToRoot(folder).stream()
            .noneMatch(
                above ->
                    Ecosystem.all().stream()
                        .flatMap(each -> each.manifests().stream())
                        .map(above::resolve)
                        .anyMatch(Files::exists))
        && PythonFiles.hasLooseServer(folder);
  }

  @Override
  public List<String> names(Path folder) {
    PythonProject project = PythonProject.in(folder);
    List<String> names = new ArrayList<>(project.name().stream().toList());
    project
        .scripts()
        .forEach(
            (script, target) ->
                names.addAll(List.of(script, Regex.replaceFirst(target, "[.:].*", ""))));
    names.addAll(names.isEmpty() ? List.of() : project.packages());
    return names;
  }

  @Override
  public List<String> entryPoints(Path folder) {
    return guesses(folder)
        ? PythonFiles.servers(folder)
        : List.copyOf(PythonProject.in(folder).scripts().keySet());
  }

  @Override
  public boolean guesses(Path folder) {
    return PythonProject.in(folder).scripts().isEmpty();
  }

  @Override
  public boolean has(Path folder, String entry) {
    return entry.endsWith(".py")
        || PythonProject.in(folder).scripts().containsKey(entry)
        || Project.moduleIn(folder, entry).isPresent();
  }

  @Override
  public boolean isRunBy(String runner) {
    return runner.matches(
        "(python|pypy)[\\d.]*|py|uvx?|pipx|poetry|pdm|pipenv|hatch|rye|(fast)?mcp");
  }

  @Override
  public BuildRecipe recipe(Path folder, @Nullable String entry, BuildChoice choice, Host host) {
    PythonProject project = PythonProject.in(folder);
    String program = entry != null && has(folder, entry) ? entry : chosen(project, entry);
    Path file = fileOf(folder, program);
    Dependencies needs = Dependencies.of(project, file, choice.extras());
    return new EnvironmentChoice(project, needs, choice, host)
        .make()
        .map(chosen -> running(project, program, chosen, host))
        .orElseGet(
            () ->
                file != null && needs.inline()
                    ? Uv.ofScript(folder, file, host)
                    : Uv.of(project, program, host));
  }

  @Override
  public BuildRecipe preparation(Path folder, BuildChoice choice, Host host) {
    if (choice.tool().matches("poetry|pdm|pipenv")) {
      return new BuildRecipe(
          List.of(Step.in(folder, choice.tool(), "install").installing(Uv.MANAGED)),
          built -> BuiltServer.ofSources());
    }
    PythonProject project = PythonProject.in(folder);
    boolean isPythonCommand = Regex.matches(choice.runner(), "(python|pypy)[\\d.]*|py|(fast)?mcp");
    if (!isPythonCommand) {
      boolean wantsUv =
          choice.runner().equals("uv") || (project.isLockedByUv() && host.which("uv").isPresent());
      return wantsUv && project.manifest().get("project").isPresent()
          ? Uv.before(project, choice.program(), host)
          : BuildRecipe.of(BuiltServer.ofSources());
    }
    Path file = fileOf(folder, choice.file());
    Dependencies needs = Dependencies.of(project, file, choice.extras());
    // uv reads a script's own list only if it is the one to start that script.
    Dependencies listed = new Dependencies(needs.names(), needs.forPip(), false);
    EnvironmentChoice.Chosen chosen =
        new EnvironmentChoice(project, listed, choice, host).make().orElse(null);
    if (chosen == null) {
      return Uv.before(project, choice.program(), host);
    }
    Environment environment = chosen.environment();
    if (choice.runner().endsWith("mcp")) {
      return new BuildRecipe(
          chosen.steps(),
          built -> BuiltServer.ofSources(environment.program(choice.runner(), host.os())));
    }
    String program = choice.module().isEmpty() ? choice.file() : choice.module();
    return program.isEmpty()
        ? new BuildRecipe(chosen.steps(), built -> BuiltServer.ofSources(environment.interpreter()))
        : running(project, program, chosen, host);
  }

  @Override
  public List<String> following(
      Path folder, @Nullable String entry, String url, String ref, String subfolder, Host host) {
    PythonProject project = PythonProject.in(folder);
    if (project.scripts().isEmpty()) {
      throw new Problem(
          "--follow needs a script in "
              + PythonProject.MANIFEST
              + "; leave it out to pin the commit");
    }
    String from =
        "git+" + url + "@" + ref + (subfolder.isEmpty() ? "" : "#subdirectory=" + subfolder);
    return List.of(
        host.require("uvx", "follow a Python project").toString(),
        "--from",
        from,
        chosen(project, entry));
  }

  /** Every installer notes where it took a local package from, also for {@code pip install -e}. */
  @Override
  public List<Path> linked(Path folder) {
    List<Path> found = new ArrayList<>(Ecosystem.super.linked(folder));
    for (String name : List.of(".venv", "venv")) {
      for (Path library : Environment.at(folder.resolve(name), Os.LINUX).ownLibraries()) {
        for (Path installed : FileContents.list(library)) {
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
    }
    return found;
  }

  /** A script, a file or a module. */
  private String chosen(PythonProject project, @Nullable String asked) {
    Path folder = project.folder();
    List<String> preferred = new ArrayList<>(project.name().stream().toList());
    preferred.addAll(List.of("server.py", "src/server.py", "mcp_server.py"));
    String program =
        EntryPoints.choose(folder, "script or server file", entryPoints(folder), asked, preferred);
    return Optional.ofNullable(fileOf(folder, program))
        .flatMap(PythonFiles::moduleOf)
        .filter(module -> project.rootOf(module).isPresent())
        .orElse(program);
  }

  private static @Nullable Path fileOf(Path folder, String program) {
    return program.endsWith(".py") ? folder.resolve(program).normalize() : null;
  }

  private static BuildRecipe running(
      PythonProject project, String program, EnvironmentChoice.Chosen chosen, Host host) {
    return new BuildRecipe(chosen.steps(), built -> launch(project, program, chosen, host));
  }

  private static BuiltServer launch(
      PythonProject project, String program, EnvironmentChoice.Chosen chosen, Host host) {
    Path python = chosen.environment().interpreter();
    Path file = fileOf(project.folder(), program);
    if (file != null) {
      return ofFile(project, file, python)
          .flawed(Files.exists(file) ? null : file + " does not exist");
    }
    String target = project.scripts().getOrDefault(program, program).replaceAll("\\s|\\[.*", "");
    String module = Regex.replaceFirst(target, ":.*", "");
    Path root =
        Regex.matches(target, "[\\w.]+(:[\\w.]+)?") ? project.rootOf(module).orElse(null) : null;
    if (root == null) {
      // The build backend may map a folder to another name, which only an install brings about.
      boolean isInstalled =
          project.scripts().containsKey(program)
              && chosen.steps().stream().anyMatch(step -> step.words().contains("-e"));
      if (isInstalled) {
        return BuiltServer.ofSources(chosen.environment().program(program, host.os()));
      }
      throw new Problem(
          "the module "
              + module
              + " is not in "
              + project.folder()
              + ", so "
              + python
              + " would run an installed copy; name the server's file with --entry"
              + PythonFiles.servers(project.folder()).stream()
                  .findFirst()
                  .map(each -> " " + Shell.quote(each))
                  .orElse(" FILE"));
    }
    String start =
        target.equals(module)
            ? "import runpy; runpy.run_module('"
                + module
                + "', run_name='__main__', alter_sys=True)"
            : "from "
                + module
                + " import "
                + Regex.replaceFirst(target, ".*:(\\w+).*", "$1")
                + "; sys.exit("
                + target.substring(module.length() + 1)
                + "())";
    return BuiltServer.ofSources(python, "-c", FROM_CHECKOUT + start, root);
  }

  /**
   * Python imports first from the file's own folder, and the project's packages may lie in another.
   */
  private static BuiltServer ofFile(PythonProject project, Path file, Path python) {
    Path root =
        project.name().stream()
            .flatMap(any -> project.packages().stream())
            .filter(name -> !Regex.matches(name, "tests?"))
            .flatMap(name -> project.rootOf(name).stream())
            .findFirst()
            .orElse(null);
    if (root == null || root.equals(file.getParent())) {
      return BuiltServer.ofSources(python, file);
    }
    String start =
        "import os, runpy; del sys.argv[0]; sys.path.insert(0, os.path.dirname(sys.argv[0]));"
            + " runpy.run_path(sys.argv[0], run_name='__main__')";
    return BuiltServer.ofSources(python, "-c", FROM_CHECKOUT + start, root, file);
  }
}
