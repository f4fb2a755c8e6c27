package dev.mcpswap.checkout.project.ecosystem;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.GitLayout;
import dev.mcpswap.splice.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rust crates. The binary is built in the checkout and run directly: {@code cargo run} would obey
 * the toolchain file of the agent's folder, and miss the checkout's own Cargo config.
 */
final class Cargo implements Ecosystem {
  private static final String MANIFEST = "Cargo.toml";

  @Override
  public List<String> manifests() {
    return List.of(MANIFEST);
  }

  @Override
  public List<String> names(Path folder) {
    Value name = Manifest.read(folder.resolve(MANIFEST)).get("package").get("name");
    return Stream.concat(name.string().stream(), entryPoints(folder).stream()).toList();
  }

  /** Found by Cargo's rules; even {@code cargo metadata} can run a program of the project's. */
  @Override
  public List<String> entryPoints(Path folder) {
    Value manifest = Manifest.read(folder.resolve(MANIFEST));
    Map<Path, String> byFile = new LinkedHashMap<>();
    Value crate = manifest.get("package");
    if (!crate.get("autobins").is(false)) {
      crate.get("name").string().ifPresent(name -> byFile.put(folder.resolve("src/main.rs"), name));
      for (Path path : FileContents.list(folder.resolve("src/bin"))) {
        String name = path.getFileName().toString();
        byFile.put(
            name.endsWith(".rs") ? path : path.resolve("main.rs"), name.replaceFirst("\\.rs$", ""));
      }
      byFile.keySet().removeIf(file -> !Files.exists(file));
    }
    Set<String> binaries = new LinkedHashSet<>();
    for (Value declared : manifest.get("bin").items()) {
      declared.get("name").string().ifPresent(binaries::add);
      declared.get("path").string().ifPresent(p -> byFile.remove(folder.resolve(p).normalize()));
    }
    binaries.addAll(byFile.values());
    return List.copyOf(binaries);
  }

  @Override
  public BuildRecipe recipe(Path folder, @Nullable String entry, BuildChoice choice, Host host) {
    Value crate = Manifest.read(folder.resolve(MANIFEST)).get("package");
    List<String> preferred =
        Stream.of("default-run", "name").flatMap(key -> crate.get(key).string().stream()).toList();
    String binary = EntryPoints.choose(folder, "binary", entryPoints(folder), entry, preferred);

    String asJson = "--message-format=json-render-diagnostics";
    List<String> build = new ArrayList<>(List.of("cargo", "build", "--bin", binary, asJson));
    for (Value declared : Manifest.read(folder.resolve(MANIFEST)).get("bin").items()) {
      if (declared.get("name").equals(Value.of(binary))) {
        declared
            .get("required-features")
            .stringItems()
            .forEach(feature -> build.add("--features=" + feature));
      }
    }
    return new BuildRecipe(
        List.of(new BuildRecipe.Step(folder, build)),
        output -> {
          Optional<Path> reported = output.flatMap(Cargo::executable).map(folder::resolve);
          Path built = reported.orElseGet(() -> usualPlace(folder, binary, host));
          return BuiltServer.ofBuilt(built, built);
        });
  }

  @Override
  public List<String> linkQuery() {
    return List.of(
        "cargo", "tree", "--offline", "--all-features", "--edges=no-dev", "--prefix=none");
  }

  private static Optional<String> executable(List<String> messages) {
    return messages.stream()
        .filter(line -> line.startsWith("{") && line.contains("\"executable\":\""))
        .flatMap(line -> Json.parse(line).get("executable").string().stream())
        .reduce((earlier, later) -> later);
  }

  private static Path usualPlace(Path folder, String binary, Host host) {
    Path workspace =
        GitLayout.nearest(
            folder,
            each -> Manifest.readOrEmpty(each.resolve(MANIFEST)).get("workspace").isPresent());
    Path target =
        host.variable("CARGO_TARGET_DIR").map(folder::resolve).orElse(workspace.resolve("target"));
    return target.resolve("debug").resolve(host.os().program(binary));
  }
}
