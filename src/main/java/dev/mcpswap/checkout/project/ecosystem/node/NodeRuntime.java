package dev.mcpswap.checkout.project.ecosystem.node;

import dev.mcpswap.checkout.project.ecosystem.Manifest;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.PackageSpec;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses the program that runs a JavaScript or TypeScript file, and its options. */
final class NodeRuntime {
  static final String PURPOSE = "run a Node project";

  /** npm 12 fetches nothing from git without it. */
  static final String ALLOW_GIT = "--allow-git=all";

  private NodeRuntime() {}

  static List<String> of(
      Path file, @Nullable StartScript start, Path folder, NodeWorkspace workspace, Host host) {
    List<String> asked =
        start == null
            ? firstLine(file)
            : Stream.concat(Stream.of(start.runner()), start.options(folder).stream()).toList();
    String runner = asked.isEmpty() ? "" : asked.get(0);
    List<String> options = asked.stream().skip(1).toList();
    boolean typeScript = isTypeScript(file);
    boolean needsBun =
        workspace.manager().equals("bun")
            && (host.which("node").isEmpty()
                || (typeScript && runner.isEmpty() && host.which("bun").isPresent()));
    if (needsBun || Regex.matches(runner, "bun|deno|(ba|z)?sh|python3?")) {
      String program = needsBun ? "bun" : runner;
      return Stream.concat(
              Stream.of(host.require(program, PURPOSE).toString()),
              program.equals(runner) ? options.stream() : Stream.empty())
          .toList();
    }
    List<String> words = new ArrayList<>(List.of(host.require("node", PURPOSE).toString()));
    words.addAll(runner.equals("node") ? options : List.of());
    Optional<Path> tsNode =
        runner.startsWith("ts-node")
            ? installed("ts-node/dist/bin.js", folder, false)
            : Optional.empty();
    // Node's own type stripping fails on the usual imports of ./x.js, so only a start script
    // vouches for it.
    boolean byNode = !typeScript || (start != null && runner.equals("node"));
    words.addAll(
        byNode
            ? workspace.nodeOptions(true)
            : tsNode
                .map(path -> List.of(path.toString()))
                .orElseGet(() -> withTsx(file, workspace)));
    return words;
  }

  static boolean isTypeScript(Path file) {
    return Regex.matches(file.toString(), "(?s).*\\.[cm]?tsx?");
  }

  /** The file that Node takes for a path without its ending, or for a folder. */
  static Optional<Path> resolved(Path path) {
    String main =
        Manifest.readOrEmpty(path.resolve(Node.MANIFEST)).get("main").string().orElse("index");
    return Stream.of(path, path.resolve(main), path.resolve("index"))
        .flatMap(
            each ->
                Stream.of("", ".js", "/index.js")
                    .map(ending -> path.getFileSystem().getPath(each + ending)))
        .filter(Files::isRegularFile)
        .findFirst()
        .map(Path::normalize);
  }

  /** The file that a specifier such as {@code dotenv/config} stands for in {@code folder}. */
  static Optional<Path> installed(String specifier, Path folder, boolean imported) {
    String name = Regex.replaceFirst(specifier, "^((@[^/]+/)?[^/]+).*", "$1");
    for (Path above : FileContents.upwards(folder)) {
      Path own = above.resolve("node_modules").resolve(name);
      if (Files.isDirectory(own)) {
        Value target =
            Manifest.readOrEmpty(own.resolve(Node.MANIFEST))
                .get("exports")
                .get("." + specifier.substring(name.length()));
        while (target instanceof Value.Table) {
          target =
              target
                  .get("node")
                  .or(target.get(imported ? "import" : "require"))
                  .or(target.get("default"));
        }
        return resolved(
            target
                .string()
                .map(own::resolve)
                .orElse(above.resolve("node_modules").resolve(specifier)));
      }
    }
    return Optional.empty();
  }

  /** The program and the options in a file's {@code #!} line, by which npm starts a bin. */
  private static List<String> firstLine(Path file) {
    String line =
        FileContents.readOrEmpty(file)
            .lines()
            .findFirst()
            .filter(first -> first.startsWith("#!"))
            .orElse("#!");
    List<String> words =
        new ArrayList<>(
            Regex.of("\\s+")
                .splitAsStream(line.substring(2).strip())
                .dropWhile(word -> Regex.matches(word, ".*/env|-S|npx|-y|\\w+=.*|"))
                .toList());
    if (!words.isEmpty()) {
      words.set(0, PackageSpec.programName(words.get(0)));
    }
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
