package dev.mcpswap.checkout.project.ecosystem.node;

import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A framework whose own program serves the package over HTTP, so that no file of the package is the
 * server.
 *
 * @param program its file, from {@code node_modules}
 * @param arguments those that have it listen on a given port of the loopback interface
 * @param product what it serves; empty if it compiles the sources as it starts
 */
record WebFramework(String name, String program, String arguments, String product) {
  /** Next.js runs only one development server for a folder, but any number of built ones. */
  private static final List<WebFramework> ALL =
      List.of(
          new WebFramework(
              "next",
              "next/dist/bin/next",
              "start --hostname 127.0.0.1 --port {port}",
              ".next/BUILD_ID"),
          new WebFramework(
              "wrangler",
              "wrangler/bin/wrangler.js",
              "dev --ip 127.0.0.1 --port {port} --inspector-port 0",
              ""));

  /**
   * The one that the package is started with, unless it declares a program of its own. A {@code
   * dev} script also yields to a {@code main} that exists.
   */
  static Optional<WebFramework> of(Value manifest, Path folder) {
    if (manifest.get("bin").isPresent() || StartScript.of(manifest).isPresent()) {
      return Optional.empty();
    }
    boolean hasMain =
        manifest
            .get("main")
            .string()
            .map(folder::resolve)
            .flatMap(NodeRuntime::resolved)
            .isPresent();
    List<String> scripts =
        (hasMain ? Stream.of("start") : Stream.of("start", "dev"))
            .flatMap(script -> manifest.get("scripts").get(script).string().stream())
            .toList();
    return ALL.stream()
        .filter(
            each ->
                scripts.stream()
                    .anyMatch(
                        script -> Regex.contains(script, "(^| )" + each.name + "( dev| start|$)")))
        .findFirst();
  }

  BuiltServer launch(Path folder, Host host) {
    Path file =
        FileContents.upwards(folder).stream()
            .map(above -> above.resolve("node_modules").resolve(program))
            .filter(Files::exists)
            .findFirst()
            .orElse(folder.resolve("node_modules").resolve(program));
    List<String> words =
        new ArrayList<>(List.of(host.require("node", NodeRuntime.PURPOSE).toString()));

    words.add(file.toString());
    words.addAll(List.of(arguments.split(" ")));
    BuiltServer launch =
        product.isEmpty()
            ? BuiltServer.ofSources(words.toArray())
            : BuiltServer.ofBuilt(folder.resolve(product), words.toArray());
    return Files.exists(file) ? launch : launch.flawed(name + " is not installed in " + folder);
  }
}
