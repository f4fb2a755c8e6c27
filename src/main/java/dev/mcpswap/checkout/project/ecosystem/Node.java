package dev.mcpswap.checkout.project.ecosystem;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JavaScript and TypeScript packages. The built file is run by node itself, since {@code npm start}
 * prints a banner on the protocol's stream and changes the working folder.
 */
final class Node implements Ecosystem {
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
    boolean onlyRoot = !manifest.get("bin").isPresent() && manifest.get("workspaces").isPresent();
    return onlyRoot ? List.of() : List.copyOf(programs(manifest).keySet());
  }

  @Override
  public boolean has(Path folder, String entry) {
    return entry.matches(SOURCE_FILE) || entryPoints(folder).contains(entry);
  }

  @Override
  public boolean isRunBy(String runner) {
    return runner.matches("node(js)?|p?np[mx]|yarn|bunx?|deno|tsx|ts-node");
  }

  @Override
  public BuildRecipe recipe(Path folder, @Nullable String entry, Host host) {
    Value manifest = Manifest.read(folder.resolve(MANIFEST));
    Map<String, String> programs = programs(manifest);
    boolean isFile = entry != null && !programs.containsKey(entry) && entry.matches(SOURCE_FILE);
    Path file =
        folder.resolve(isFile ? entry : programs.get(program(folder, entry, manifest))).normalize();
    NodeWorkspace workspace = NodeWorkspace.around(folder);
    boolean typeScript = file.toString().matches(".*\\.[cm]?ts");
    boolean compiled = !typeScript && NodeWorkspace.compiles(manifest);
    return new BuildRecipe(
        workspace.steps(folder),
        built -> {
          List<String> words = new ArrayList<>(NodeRuntime.of(file, typeScript, workspace, host));
          words.add(file.toString());
          return compiled
              ? BuiltServer.ofBuilt(file, words.toArray())
              : BuiltServer.ofSources(words.toArray())
                  .withEnv(NodeRuntime.env(typeScript, workspace))
                  .flawed(Files.exists(file) ? null : file + " does not exist");
        });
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
