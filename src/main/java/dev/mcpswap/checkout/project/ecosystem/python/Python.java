package dev.mcpswap.checkout.project.ecosystem.python;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuildRecipe.Step;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.checkout.project.ecosystem.Ecosystem;
import dev.mcpswap.checkout.project.ecosystem.EntryPoints;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Shell;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import dev.mcpswap.host.git.GitLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Python projects, which run from their sources. {@link EnvironmentChoice} says in what. */
public final class Python implements Ecosystem {

  @Override
  public List<String> manifests() {
    return List.of(PythonProject.MANIFEST, "setup.py", PythonProject.REQUIREMENTS);
  }

  /** Inside another project, tooling has requirements too, and any package a server.py. */
  @Override
  public boolean recognises(Path folder) {
    if (Files.isRegularFile(folder.resolve(PythonProject.MANIFEST))
        || FileContents.readOrEmpty(folder.resolve("setup.py")).contains("setuptools")) {
      return true;
    }
    boolean hasRequirements = Files.isRegularFile(folder.resolve(PythonProject.REQUIREMENTS));
    if (hasRequirements
        && (PythonFiles.hasLooseServer(folder)
            || PythonFiles.hasLooseServer(folder.resolve("src")))) {
      return true;
    }
    boolean standsAlone =
        GitLayout.upToRoot(folder).stream().noneMatch(Python::hasFullManifest)
            && !PythonFiles.isAside(folder);
    return standsAlone
        && (hasRequirements
            || (!folder.endsWith("src")
                && !folder.endsWith("app")
                && PythonFiles.hasLooseServer(folder)));
  }

  private static boolean hasFullManifest(Path folder) {
    return Ecosystem.all().stream()
        .flatMap(each -> each.manifests().stream())
        .filter(name -> !name.equals(PythonProject.REQUIREMENTS))
        .map(folder::resolve)
        .anyMatch(Files::exists);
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
    List<String> scripts = List.copyOf(PythonProject.in(folder).scripts().keySet());
    return scripts.isEmpty() ? PythonFiles.servers(folder) : scripts;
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
    // uv reads a script's own list only if it is the one to start that script.
    Dependencies listed = Dependencies.of(project, file, choice.extras()).notInline();
    EnvironmentChoice.Chosen chosen =
        new EnvironmentChoice(project, listed, choice, host).make().orElse(null);
    if (chosen == null) {
      return Uv.before(project, choice.program(), host);
    }
    Environment environment = chosen.environment();
    if (choice.runner().endsWith("mcp")) {
      Path runner = environment.program(choice.runner(), host.os());
      boolean isOnPath =
          choice.interpreter().equals(BuildChoice.WRAPPERS_PYTHON)
              && !environment.interpreter().isAbsolute();
      return new BuildRecipe(
          chosen.steps(),
          built ->
              isOnPath
                  ? BuiltServer.ofSources(choice.runner())
                  : with(environment.interpreter(), CheckoutFirst.forFile(project, runner)));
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

  @Override
  public List<Path> linked(Path folder) {
    List<Path> found = new ArrayList<>(Ecosystem.super.linked(folder));
    for (String name : List.of(".venv", "venv")) {
      found.addAll(Environment.at(folder.resolve(name), Os.LINUX).localPackages());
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
    Optional<List<String>> arguments = CheckoutFirst.argumentsFor(project, program);
    if (arguments.isPresent()) {
      return with(python, arguments.get())
          .flawed(file == null || Files.exists(file) ? null : file + " does not exist");
    }
    // The build backend may map a folder to another name, which only an install brings about.
    if (project.scripts().containsKey(program)
        && chosen.steps().stream().anyMatch(step -> step.words().contains("-e"))) {
      return BuiltServer.ofSources(chosen.environment().program(program, host.os()));
    }
    String likely =
        PythonFiles.servers(project.folder()).stream().findFirst().map(Shell::quote).orElse("FILE");
    throw new Problem(
        "the module of "
            + program
            + " is not in "
            + project.folder()
            + ", so "
            + python
            + " would run an installed copy; name the server's file with `--entry "
            + likely
            + "`");
  }

  private static BuiltServer with(Path python, List<String> arguments) {
    return BuiltServer.ofSources(Stream.concat(Stream.of(python), arguments.stream()).toArray());
  }
}
