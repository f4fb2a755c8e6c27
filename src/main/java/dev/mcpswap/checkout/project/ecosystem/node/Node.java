package dev.mcpswap.checkout.project.ecosystem.node;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.ecosystem.Ecosystem;
import dev.mcpswap.checkout.project.ecosystem.EntryPoints;
import dev.mcpswap.checkout.project.ecosystem.Manifest;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * JavaScript and TypeScript packages. The built file is run by node itself, since {@code npm start}
 * prints a banner on the protocol's stream and changes the working folder.
 */
public final class Node implements Ecosystem {
  static final String MANIFEST = "package.json";
  private static final String SOURCE_FILE = ".*\\.[cm]?[jt]s";

  @Override
  public List<String> manifests() {
    return List.of(MANIFEST);
  }

  @Override
  public List<String> names(Path folder) {
    Value manifest = Manifest.read(folder.resolve(MANIFEST));
    List<String> names = new ArrayList<>(manifest.get("name").string().stream().toList());
    names.addAll(programs(manifest).keySet());
    return names;
  }

  @Override
  public List<String> entryPoints(Path folder) {
    Value manifest = Manifest.read(folder.resolve(MANIFEST));
    // At a workspace's root, `main` is usually what `npm init` left there.
    boolean onlyRoot =
        !manifest.get("bin").isPresent()
            && (manifest.get("workspaces").isPresent()
                || !WorkspaceGlobs.in(folder).members().isEmpty());
    boolean hasOther =
        StartScript.of(manifest).isPresent()
            || WebFramework.of(manifest, folder).isPresent()
            || usualFile(folder).isPresent();
    return onlyRoot
        ? List.of()
        : programs(manifest).isEmpty() && hasOther
            ? List.of(unscopedName(manifest))
            : List.copyOf(programs(manifest).keySet());
  }

  @Override
  public boolean guesses(Path folder) {
    Value manifest = Manifest.read(folder.resolve(MANIFEST));
    return programs(manifest).isEmpty()
        && StartScript.of(manifest).isEmpty()
        && WebFramework.of(manifest, folder).isEmpty();
  }

  @Override
  public boolean has(Path folder, String entry) {
    return entry.matches(SOURCE_FILE) || entryPoints(folder).contains(entry);
  }

  @Override
  public List<String> defaultArguments(Path folder) {
    Value manifest = Manifest.readOrEmpty(folder.resolve(MANIFEST));
    Optional<Path> main =
        manifest.get("main").string().map(folder::resolve).flatMap(NodeRuntime::resolved);
    return StartScript.of(manifest)
        .filter(
            start ->
                !manifest.get("bin").isPresent()
                    && (main.isEmpty()
                        || main.equals(
                            NodeRuntime.resolved(folder.resolve(start.command().subject())))))
        .map(start -> start.arguments(folder))
        .orElse(List.of());
  }

  @Override
  public boolean isRunBy(String runner) {
    return runner.matches("node(js)?|p?np[mx]|yarn|bunx?|deno|tsx|ts-node");
  }

  @Override
  public BuildRecipe recipe(Path folder, @Nullable String entry, BuildChoice choice, Host host) {
    Value manifest = Manifest.read(folder.resolve(MANIFEST));
    Map<String, String> programs = programs(manifest);
    boolean isFile = entry != null && !programs.containsKey(entry) && entry.matches(SOURCE_FILE);
    String name =
        isFile
            ? ""
            : EntryPoints.choose(
                folder,
                "`bin`, `main` or `start` script",
                programs.isEmpty() ? entryPoints(folder) : List.copyOf(programs.keySet()),
                entry,
                List.of(unscopedName(manifest)));
    String declared = isFile ? entry : programs.get(name);

    return new BuildRecipe(
        NodeWorkspace.around(folder).steps(folder),
        built ->
            WebFramework.of(manifest, folder)
                .filter(any -> !isFile)
                .map(framework -> framework.launch(folder, host))
                .orElseGet(
                    () ->
                        launch(
                            folder,
                            manifest,
                            declared,
                            isFile || manifest.get("bin").isPresent(),
                            host)));
  }

  /**
   * Only the build shows whether {@code main} is a file. If it is none, the start script counts,
   * and then what npm and Node take by default.
   *
   * @param isCertain whether {@code declared} counts even if it does not exist
   */
  private static BuiltServer launch(
      Path folder, Value manifest, @Nullable String declared, boolean isCertain, Host host) {
    Optional<Path> named =
        Optional.ofNullable(declared).map(path -> folder.resolve(path).normalize());
    Optional<StartScript> script = StartScript.of(manifest).filter(any -> !isCertain);
    Optional<Path> started =
        script
            .map(start -> folder.resolve(start.command().subject()).normalize())
            .map(path -> NodeRuntime.resolved(path).orElse(path));
    boolean isBuilt = NodeWorkspace.compiles(manifest);
    Optional<Path> usual =
        isCertain || (isBuilt && named.isPresent()) ? Optional.empty() : usualFile(folder);
    Path file =
        Stream.of(named.flatMap(NodeRuntime::resolved), started, usual, named)
            .flatMap(Optional::stream)
            .findFirst()
            .orElse(folder.resolve("index.js"));
    StartScript start = started.filter(file::equals).flatMap(any -> script).orElse(null);
    NodeWorkspace workspace = NodeWorkspace.around(folder);
    List<String> words = new ArrayList<>(NodeRuntime.of(file, start, folder, workspace, host));
    words.add(file.toString());

    Map<String, String> env =
        new LinkedHashMap<>(NodeRuntime.env(NodeRuntime.isTypeScript(file), workspace));
    env.putAll(start == null ? Map.of() : start.env());
    BuiltServer launch =
        isBuilt && !NodeRuntime.isTypeScript(file)
            ? BuiltServer.ofBuilt(file, words.toArray())
            : BuiltServer.ofSources(words.toArray())
                .flawed(Files.exists(file) ? null : file + " does not exist");
    return launch.withEnv(env);
  }

  private static Optional<Path> usualFile(Path folder) {
    return Stream.of("server.js", "index.js")
        .map(folder::resolve)
        .filter(Files::isRegularFile)
        .findFirst();
  }

  @Override
  public BuildRecipe preparation(Path folder, BuildChoice choice, Host host) {
    Path file = folder.resolve(choice.file());
    boolean compiles = NodeWorkspace.compiles(Manifest.read(folder.resolve(MANIFEST)));
    boolean fromSources = choice.file().matches(".*\\.[cm]?tsx?") || !compiles;
    BuiltServer.Edits edits =
        fromSources ? BuiltServer.Edits.ON_RESTART : BuiltServer.Edits.AFTER_REBUILD;
    boolean runsProduct = compiles && choice.file().matches(".*\\.[cm]?js");
    return new BuildRecipe(
        NodeWorkspace.around(folder).steps(folder),
        built -> runsProduct ? BuiltServer.ofBuilt(file) : BuiltServer.given(List.of(), edits));
  }

  @Override
  public List<String> following(
      Path folder, @Nullable String entry, String url, String ref, String subfolder, Host host) {
    if (!subfolder.isEmpty()) {
      throw new Problem(
          "npx cannot run a package in a subfolder of a repository; leave out --follow");
    }
    Value manifest = Manifest.read(folder.resolve(MANIFEST));
    String program = program(folder, entry, manifest);
    String npx = host.require("npx", NodeRuntime.PURPOSE).toString();
    String spec = "git+" + url + "#" + ref;
    return programs(manifest).size() == 1
        ? List.of(npx, "-y", NodeRuntime.ALLOW_GIT, spec)
        : List.of(npx, "-y", NodeRuntime.ALLOW_GIT, "--package", spec, program);
  }

  @Override
  public List<Path> linked(Path folder) {
    try {
      return NodePackages.of(folder).all();
    } catch (Problem brokenManifest) {
      // The build reports it, and the edit that mends it has to be seen.
      return Ecosystem.super.linked(folder);
    }
  }

  private static String program(Path folder, @Nullable String entry, Value manifest) {
    List<String> all = List.copyOf(programs(manifest).keySet());
    return EntryPoints.choose(folder, "`bin`", all, entry, List.of(unscopedName(manifest)));
  }

  /** The files of {@code bin} by name; without any, {@code main}. */
  private static Map<String, String> programs(Value manifest) {
    Map<String, String> programs = new LinkedHashMap<>();
    Value bin = manifest.get("bin").or(manifest.get("main"));
    bin.string().ifPresent(file -> programs.put(unscopedName(manifest), file));
    bin.members().forEach((name, file) -> file.string().ifPresent(f -> programs.put(name, f)));
    return programs;
  }

  private static String unscopedName(Value manifest) {
    return manifest.get("name").string().orElse("main").replaceFirst(".*/", "");
  }
}
