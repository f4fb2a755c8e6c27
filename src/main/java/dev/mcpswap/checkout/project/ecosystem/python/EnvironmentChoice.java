package dev.mcpswap.checkout.project.ecosystem.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuildRecipe.Step;
import dev.mcpswap.core.Regex;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import dev.mcpswap.host.git.GitLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Chooses what runs a Python server. The first of these counts:
 *
 * <ol>
 *   <li>uv, for a project that uv has locked;
 *   <li>the project's own environment, such as its {@code .venv};
 *   <li>the interpreter that the entry names, and then the active environment, if that has the
 *       dependencies;
 *   <li>the environment that Poetry has made for the project;
 *   <li>a new {@code .venv}, made by uv if that is installed.
 * </ol>
 *
 * <p>Only the project's own and Poetry's are ever installed into.
 */
record EnvironmentChoice(PythonProject project, Dependencies needs, BuildChoice choice, Host host) {
  private static final List<String> OWN_NAMES = List.of(".venv", "venv", "env", ".conda");

  private static final BuildRecipe.Install INSTALL =
      new BuildRecipe.Install(
          List.of(
              PythonProject.MANIFEST,
              PythonProject.REQUIREMENTS,
              "requirements",
              "setup.py",
              "setup.cfg",
              "poetry.lock"),
          OWN_NAMES.stream().flatMap(name -> Stream.of(name + "/bin", name + "/Scripts")).toList());

  /** An environment, and the steps that get it ready. */
  record Chosen(Environment environment, List<Step> steps) {}

  /** Empty if uv is to see to it. */
  Optional<Chosen> make() {
    boolean byUv = has("uv") && (needs.inline() || project.suitsUv());
    // A link leads to an environment that others may use too.
    if (byUv && project.isLockedByUv() && !FileContents.isLink(project.folder().resolve(".venv"))) {
      return Optional.empty();
    }
    Optional<Chosen> found =
        own()
            .map(this::keptReady)
            .or(() -> borrowed().map(environment -> new Chosen(environment, List.of())))
            .or(() -> poetrys().map(this::keptReady));
    if (found.isPresent() || (byUv && !(project.isPoetrys() && has("poetry")))) {
      return found;
    }
    Environment made = Environment.at(project.folder().resolve(".venv"), host.os());
    return Optional.of(
        needs.forPip().isEmpty()
            ? new Chosen(onPath(), List.of())
            : new Chosen(made, List.of(creation(made), install(made))));
  }

  /** A monorepo often has one for all its members. */
  private Optional<Environment> own() {
    Path folder = project.folder();
    List<Path> folders =
        GitLayout.root(folder).isPresent() ? GitLayout.upToRoot(folder) : List.of(folder);
    return folders.stream()
        .flatMap(each -> OWN_NAMES.stream().map(each::resolve))
        .map(prefix -> Environment.at(prefix, host.os()))
        .filter(Environment::exists)
        .filter(each -> isInProject(each) || each.provides(needs, host))
        .findFirst();
  }

  private boolean isInProject(Environment environment) {
    return project.folder().equals(environment.prefix().getParent());
  }

  /** Whoever has made an environment keeps its versions, so it is only completed. */
  private Chosen keptReady(Environment own) {
    boolean isComplete =
        own.provides(needs, host)
            && (own.has(project.name().stream().toList(), host) || !project.readsItsMetadata());
    boolean isShared =
        FileContents.isLink(own.prefix())
            || (project.folder().startsWith(own.prefix().resolveSibling("")) && !isInProject(own));
    if (needs.forPip().isEmpty() || isShared || (!own.isMadeByMcpswap() && isComplete)) {
      return new Chosen(own, List.of());
    }
    boolean canInstall = has("uv") || usesPoetry() || own.has(List.of("pip"), host);
    return new Chosen(
        own,
        canInstall
            ? List.of(install(own))
            : own.isMadeByMcpswap() ? List.of(creation(own), install(own)) : List.of());
  }

  private Optional<Environment> borrowed() {
    if (choice.interpreter().equals(BuildChoice.WRAPPERS_PYTHON)) {
      return Optional.of(
          new Environment(
              project.folder(), project.folder().getFileSystem().getPath(choice.interpreter())));
    }
    List<Environment> candidates = new ArrayList<>();
    if (!choice.interpreter().isEmpty()) {
      candidates.add(Environment.around(host.resolve(choice.interpreter())));
    }
    host.variable("VIRTUAL_ENV")
        .ifPresent(prefix -> candidates.add(Environment.at(host.resolve(prefix), host.os())));
    // conda's base, like the python on PATH, is there for everybody: only the dependencies speak
    // for it.
    boolean isBase = host.variable("CONDA_DEFAULT_ENV").orElse("").equals("base");
    host.variable("CONDA_PREFIX")
        .filter(any -> !isBase || !needs.names().isEmpty())
        .ifPresent(prefix -> candidates.add(Environment.at(host.resolve(prefix), host.os())));
    if (Regex.matches(choice.runner(), "python[\\d.]*") && !needs.names().isEmpty()) {
      host.which(choice.runner())
          .map(Environment::around)
          .filter(Environment::canBeRead)
          .ifPresent(candidates::add);
    }
    return candidates.stream()
        .filter(Environment::exists)
        .filter(
            each ->
                (needs.forPip().isEmpty() && !project.manifest().isPresent())
                    || !isOfAnotherCheckout(each))
        .filter(
            each ->
                (!each.canBeRead() && needs.local().isEmpty())
                    || (each.provides(needs, host)
                        && !each.isOlderThan(project.leastMinorVersion())))
        .findFirst();
  }

  /**
   * That may be deleted at any time. It serves only where nothing says what a new one would need.
   */
  private boolean isOfAnotherCheckout(Environment environment) {
    Path holder = environment.prefix().resolveSibling("");
    return environment.isVirtual()
        && !project.folder().startsWith(holder)
        && Stream.of(PythonProject.MANIFEST, PythonProject.REQUIREMENTS, ".git")
            .map(holder::resolve)
            .anyMatch(Files::exists);
  }

  /** Poetry names it after the project's folder. Asking it would load the project's plugins. */
  private Optional<Environment> poetrys() {
    if (!project.isPoetrys()) {
      return Optional.empty();
    }
    String path =
        host.os() == Os.WINDOWS
            ? project.folder().toString().toLowerCase(Locale.ROOT)
            : project.folder().toString();
    String mark = "-" + Base64.getUrlEncoder().encodeToString(sha256(path)).substring(0, 8) + "-py";
    Path cache =
        host.variable("POETRY_CACHE_DIR")
            .map(host::resolve)
            .orElseGet(
                () ->
                    switch (host.os()) {
                      case MACOS -> host.home().resolve("Library/Caches/pypoetry");
                      case WINDOWS ->
                          host.variable("LOCALAPPDATA")
                              .map(host::resolve)
                              .orElse(host.home())
                              .resolve("pypoetry/Cache");
                      default ->
                          host.variable("XDG_CACHE_HOME")
                              .map(host::resolve)
                              .orElse(host.home().resolve(".cache"))
                              .resolve("pypoetry");
                    });
    return FileContents.list(
            host.variable("POETRY_VIRTUALENVS_PATH")
                .map(host::resolve)
                .orElse(cache.resolve("virtualenvs")))
        .stream()
        .filter(each -> each.getFileName().toString().contains(mark))
        .map(prefix -> Environment.at(prefix, host.os()))
        .filter(Environment::exists)
        .max(Comparator.comparingLong(each -> FileContents.modified(each.prefix())));
  }

  private Environment onPath() {
    List<String> names =
        host.os() == Os.WINDOWS ? List.of("python", "py") : List.of("python3", "python");
    return Environment.around(
        Stream.concat(
                Stream.of(choice.runner()).filter(name -> name.startsWith("python")),
                names.stream())
            .flatMap(name -> host.which(name).stream())
            .findFirst()
            .orElseGet(() -> host.require(names.get(0), "run a Python project, or install uv")));
  }

  private Step creation(Environment made) {
    List<Object> maker =
        has("uv")
            ? List.of("uv", "venv", "--allow-existing")
            : List.of(onPath().interpreter(), "-m", "venv");
    return Step.in(
            project.folder(),
            Stream.concat(
                    maker.stream(), Stream.of("--prompt", Environment.OWN_PROMPT, made.prefix()))
                .toArray())
        .installing(INSTALL);
  }

  private Step install(Environment own) {
    if (usesPoetry()) {
      List<String> words = new ArrayList<>(List.of("poetry", "install", "--no-interaction"));
      words.addAll(project.readsItsMetadata() ? List.of() : List.of("--no-root"));
      choice.extras().forEach(extra -> words.add("--extras=" + extra));
      // Poetry installs into whichever is active, and that may be somebody else's.
      return new Step(
          project.folder(),
          words,
          INSTALL.with(Map.of("VIRTUAL_ENV", own.prefix().toString(), "CONDA_DEFAULT_ENV", "")));
    }
    String python = own.interpreter().toString();
    List<String> words =
        new ArrayList<>(
            has("uv")
                ? List.of("uv", "pip", "install", "--python", python)
                : List.of(
                    python, "-m", "pip", "install", "--no-input", "--disable-pip-version-check"));
    words.addAll(needs.forPip());
    return new Step(project.folder(), words, INSTALL);
  }

  private boolean usesPoetry() {
    return project.isPoetrys() && !needs.inline() && has("poetry");
  }

  private boolean has(String tool) {
    return host.which(tool).isPresent();
  }

  private static byte[] sha256(String text) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java runtime has SHA-256", e);
    }
  }
}
