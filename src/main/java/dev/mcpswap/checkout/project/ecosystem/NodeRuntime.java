package dev.mcpswap.checkout.project.ecosystem;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Chooses the program that runs a JavaScript or TypeScript file, and its options. */
final class NodeRuntime {
  static final String PURPOSE = "run a Node project";

  /** npm 12 fetches nothing from git without it. */
  static final String ALLOW_GIT = "--allow-git=all";

  private NodeRuntime() {}

  static List<String> of(Path file, boolean typeScript, NodeWorkspace workspace, Host host) {
    boolean asksForBun =
        FileContents.readOrEmpty(file).lines().limit(1).anyMatch(l -> l.matches("#!.*\\bbun\\b.*"));
    boolean needsBun =
        workspace.manager().equals("bun")
            && (host.which("node").isEmpty() || (typeScript && host.which("bun").isPresent()));
    if (asksForBun || needsBun) {
      return List.of(host.require("bun", PURPOSE).toString());
    }
    List<String> words = new ArrayList<>(List.of(host.require("node", PURPOSE).toString()));
    // Node's own type stripping fails on the usual imports of ./x.js.
    words.addAll(typeScript ? withTsx(file, workspace) : workspace.nodeOptions(true));
    return words;
  }

  /** Under Plug'n'Play, the worker thread of tsx's compiler hangs on a file that is not cached. */
  static Map<String, String> env(boolean typeScript, NodeWorkspace workspace) {
    return typeScript && workspace.plugAndPlayFolder("tsx").isPresent()
        ? Map.of("ESBUILD_WORKER_THREADS", "0")
        : Map.of();
  }

  private static List<String> withTsx(Path file, NodeWorkspace workspace) {
    Path packed = workspace.plugAndPlayFolder("tsx").orElse(null);
    if (packed == null) {
      for (Path folder : FileContents.upwards(file)) {
        Path tsx = folder.resolve("node_modules/tsx/dist/cli.mjs");
        if (Files.exists(tsx)) {
          return List.of(tsx.toString());
        }
      }
      throw new Problem(file + " is TypeScript; add tsx to devDependencies to run it");
    }
    // tsx's command starts a second node, which would not get Yarn's options. And its hooks for
    // modules hang on a CommonJS file when Yarn's are there too.
    boolean module = isModule(file);
    List<String> words = new ArrayList<>(workspace.nodeOptions(module));
    words.addAll(
        module
            ? List.of("--import", packed.resolve("dist/loader.mjs").toUri().toString())
            : List.of("--require", packed.resolve("dist/cjs/index.cjs").toString()));
    return words;
  }

  private static boolean isModule(Path file) {
    if (!file.toString().endsWith(".ts")) {
      return file.toString().endsWith(".mts");
    }
    return FileContents.upwards(file).stream()
        .map(folder -> folder.resolve(Node.MANIFEST))
        .filter(Files::exists)
        .limit(1)
        .anyMatch(manifest -> Manifest.read(manifest).get("type").equals(Value.of("module")));
  }
}
