package dev.mcpswap.checkout.project.ecosystem.node;

import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuildRecipe.Step;
import dev.mcpswap.checkout.project.LinkedPackages;
import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.checkout.project.ecosystem.Manifest;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.git.GitLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folder where a Node package's dependencies are installed, and the manager that does it. */
record NodeWorkspace(Path root, String manager) {
  private static final List<Map.Entry<String, String>> LOCK_FILES =
      List.of(
          Map.entry("pnpm-lock.yaml", "pnpm"),
          Map.entry("yarn.lock", "yarn"),
          Map.entry("package-lock.json", "npm"),
          Map.entry("npm-shrinkwrap.json", "npm"),
          Map.entry("bun.lock", "bun"),
          Map.entry("bun.lockb", "bun"));

  /** What each manager leaves behind when it installs. */
  private static final Map<String, String> TRACES =
      Map.of(
          "npm",
          "node_modules/.package-lock.json",
          "pnpm",
          "node_modules/.modules.yaml",
          "yarn",
          "node_modules/.yarn-integrity",
          "bun",
          "bunfig.toml");

  private static final BuildRecipe.Install INSTALL =
      new BuildRecipe.Install(
          Stream.concat(
                  LOCK_FILES.stream().map(Map.Entry::getKey),
                  Stream.of(
                      Node.MANIFEST,
                      "pnpm-workspace.yaml",
                      ".npmrc",
                      ".yarnrc",
                      ".yarnrc.yml",
                      "bunfig.toml",
                      "patches"))
              .toList(),
          List.of("node_modules", ".pnp.cjs"));

  /**
   * The manager is the one that is declared, else the one of a lock file; of several, the one in
   * use.
   */
  static NodeWorkspace around(Path folder) {
    Path root =
        GitLayout.nearest(
            folder,
            each ->
                each.equals(folder)
                    ? !lockers(each).isEmpty() || hasMembers(each)
                    : WorkspaceGlobs.in(each).covers(folder));
    Value manifest = Manifest.readOrEmpty(root.resolve(Node.MANIFEST));
    Stream<String> declared =
        manifest
            .get("packageManager")
            .or(manifest.get("devEngines").get("packageManager").get("name"))
            .string()
            .stream()
            .map(name -> name.replaceFirst("@.*", ""))
            .filter(TRACES::containsKey);
    Stream<String> inUse =
        lockers(root).stream()
            .filter(manager -> Files.exists(root.resolve(TRACES.getOrDefault(manager, ""))));
    String fallback = Files.exists(root.resolve("pnpm-workspace.yaml")) ? "pnpm" : "npm";
    return new NodeWorkspace(
        root,
        Stream.of(declared, inUse, lockers(root).stream())
            .flatMap(each -> each)
            .findFirst()
            .orElse(fallback));
  }

  static boolean compiles(Value manifest) {
    return buildScript(manifest).isPresent()
        || StartScript.of(manifest).flatMap(StartScript::build).isPresent();
  }

  /** An install cannot be left to run its own two: it may be skipped, and Yarn 4 does not. */
  private static Optional<String> buildScript(Value manifest) {
    return Stream.of("build", "prestart", "prepare", "postinstall")
        .filter(script -> manifest.get("scripts").get(script).isPresent())
        .findFirst();
  }

  /**
   * Builds the packages outside that {@code member} needs, installs at the root, then builds the
   * members that it needs, then itself.
   */
  List<Step> steps(Path member) {
    NodePackages needed = NodePackages.of(member);
    List<Step> outside = new ArrayList<>();
    List<Step> own =
        new ArrayList<>(List.of(install(manager.equals("npm") ? List.of() : needed.copied())));
    for (Path folder : needed.all()) {
      Value manifest = Manifest.read(folder.resolve(Node.MANIFEST));
      NodeWorkspace home = around(folder);
      List<Step> build = home.build(folder, manifest, folder.equals(member));
      if (folder.equals(member) || home.root.equals(root)) {
        own.addAll(build);
      } else if (hasSources(folder, manifest)) {
        boolean installs =
            hasMembers(home.root)
                || !manifest
                    .get("dependencies")
                    .mergedWith(manifest.get("devDependencies"))
                    .members()
                    .isEmpty();
        Step install = home.install(List.of());
        if (installs
            && outside.stream()
                .noneMatch(step -> step.folder().equals(home.root) && step.install() != null)) {
          outside.add(install);
        }
        outside.addAll(build);
      }
    }
    return Stream.concat(outside.stream(), own.stream()).toList();
  }

  private List<Step> build(Path folder, Value manifest, boolean isServer) {
    Value scripts = manifest.get("scripts");
    Optional<Step> script =
        buildScript(manifest)
            .filter(name -> isServer || !name.equals("prestart"))
            .map(
                name -> {
                  boolean isRunByInstall =
                      Stream.of("prepare", "postinstall")
                          .map(scripts::get)
                          .anyMatch(
                              own ->
                                  own.equals(scripts.get(name))
                                      || Regex.contains(
                                          own.string().orElse(""),
                                          "(^|&& ?)(p?npm|yarn|bun) (run )?(-s |--silent )?"
                                              + name
                                              + "( |$)"));
                  return Step.in(folder, manager, "run", name)
                      .unlessInstallMakes(
                          isRunByInstall ? productsOf(folder, manifest) : List.of());
                });
    // A script such as prepare may only set up git hooks, while the start script compiles.
    Optional<Step> beforeStart =
        StartScript.of(manifest)
            .filter(any -> isServer && !scripts.get("build").isPresent())
            .flatMap(StartScript::build)
            .map(line -> Step.in(folder, "npm", "exec", "--no", "-c", line));
    return Stream.concat(script.stream(), beforeStart.stream()).toList();
  }

  private static List<Path> productsOf(Path folder, Value manifest) {
    Stream<String> named =
        Stream.concat(
                manifest.get("bin").members().values().stream(),
                Stream.of(manifest.get("bin"), manifest.get("main")))
            .flatMap(each -> each.string().stream());
    return Stream.concat(Stream.of("dist", "build", "out", "lib"), named)
        .map(folder::resolve)
        .toList();
  }

  /** Its members, and the packages that were linked into it by hand, by their names. */
  Map<String, Path> packages() {
    List<Path> folders = new ArrayList<>(List.of(root));
    folders.addAll(WorkspaceGlobs.in(root).members());
    folders.removeIf(
        folder -> !Files.exists(folder.resolve(Node.MANIFEST)) && !folder.equals(root));
    folders.addAll(LinkedPackages.of(folders, root).targets().values());
    Map<String, Path> byName = new HashMap<>();
    for (Path folder : folders.stream().filter(Files::isDirectory).toList()) {
      Manifest.readOrEmpty(folder.resolve(Node.MANIFEST))
          .get("name")
          .string()
          .ifPresent(name -> byName.put(name, folder));
    }
    return byName;
  }

  /** An unpacked release keeps its build script, and has nothing to run it on. */
  private static boolean hasSources(Path folder, Value manifest) {
    String main = manifest.get("main").string().orElse(Node.MANIFEST);
    return Files.notExists(folder.resolve(main))
        || Stream.of("src", "tsconfig.json", ".git").map(folder::resolve).anyMatch(Files::exists)
        || FileContents.list(folder).stream()
            .anyMatch(
                file ->
                    SourceTree.isCode(file.toString())
                        && !file.endsWith(main)
                        && !file.toString().endsWith(".d.ts"));
  }

  /** Yarn 1 and bun see no change in a package that they have copied. */
  private Step install(List<Path> copied) {
    List<String> words = new ArrayList<>(installCommand());
    if (!copied.isEmpty() && !manager.equals("pnpm") && !words.contains("--immutable")) {
      words.add("--force");
    }
    return new Step(root, words, INSTALL.copying(copied));
  }

  /** Yarn's Plug'n'Play has no node_modules, so node has to be told how to find packages. */
  List<String> nodeOptions(boolean forModules) {
    List<String> options = new ArrayList<>();
    if (Files.exists(root.resolve(".pnp.cjs"))) {
      options.addAll(List.of("--require", root.resolve(".pnp.cjs").toString()));
    }
    if (forModules && Files.exists(root.resolve(".pnp.loader.mjs"))) {
      options.addAll(List.of("--loader", root.resolve(".pnp.loader.mjs").toUri().toString()));
    }
    return options;
  }

  /** Where Plug'n'Play has a package. That is mostly inside a zip file, which Yarn's hooks open. */
  Optional<Path> plugAndPlayFolder(String name) {
    String map =
        FileContents.readOrEmpty(root.resolve(".pnp.cjs"))
            + FileContents.readOrEmpty(root.resolve(".pnp.data.json"));
    String location = "\"packageLocation\": \"([^\"]*/node_modules/" + name + ")/\"";
    Matcher found = Pattern.compile(location).matcher(map);
    return found.find() ? Optional.of(root.resolve(found.group(1)).normalize()) : Optional.empty();
  }

  /** A lock file is obeyed and never rewritten. {@code npm ci} would delete node_modules first. */
  private List<String> installCommand() {
    List<String> words = new ArrayList<>(List.of(manager, "install"));
    if (manager.equals("npm")) {
      words.addAll(List.of("--no-save", "--include=dev", "--no-audit", "--no-fund"));
      // Naming the links keeps them in place for the install's own scripts too.
      words.addAll(LinkedPackages.of(List.of(root), root).asNpmArguments(root));
    } else if (lockers(root).contains(manager)) {
      boolean modernYarn =
          FileContents.readOrEmpty(root.resolve("yarn.lock")).contains("__metadata:");
      words.add(manager.equals("yarn") && modernYarn ? "--immutable" : "--frozen-lockfile");
    }
    if (manager.equals("pnpm")) {
      // It would ask before it replaces another's node_modules, and would install a workspace
      // above.
      words.add("--config.confirmModulesPurge=false");
      words.addAll(
          !hasMembers(root)
                  && FileContents.upwards(root).stream()
                      .anyMatch(above -> Files.exists(above.resolve("pnpm-workspace.yaml")))
              ? List.of("--ignore-workspace")
              : List.of());
    }
    return words;
  }

  private static List<String> lockers(Path folder) {
    return LOCK_FILES.stream()
        .filter(lock -> Files.exists(folder.resolve(lock.getKey())))
        .map(Map.Entry::getValue)
        .toList();
  }

  private static boolean hasMembers(Path folder) {
    return Files.exists(folder.resolve("pnpm-workspace.yaml"))
        || Manifest.readOrEmpty(folder.resolve(Node.MANIFEST)).get("workspaces").isPresent();
  }
}
