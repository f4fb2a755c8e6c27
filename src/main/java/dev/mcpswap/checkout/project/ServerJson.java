package dev.mcpswap.checkout.project;

import dev.mcpswap.checkout.project.ecosystem.Manifest;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.PackageSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a project's {@code server.json}, the MCP registry's manifest, says of its packages. */
public record ServerJson(Value manifest) {
  static final String FILE = "server.json";

  public static ServerJson in(Path folder) {
    return new ServerJson(Manifest.readOrEmpty(folder.resolve(FILE)));
  }

  /** The packages' and images' names, without registries and tags. */
  List<String> identifiers() {
    List<String> names = new ArrayList<>();
    for (Value published : manifest.get("packages").items()) {
      if (published.get("identifier") instanceof Value.Text id) {
        boolean image = isImage(published) || id.text().matches("[^@].*/.*");
        names.addAll(image ? PackageSpec.imageNames(id.text()) : List.of(id.text()));
      }
    }
    return names;
  }

  /** Where in the repository the server lives; empty if it does not say. */
  String subfolder() {
    return manifest.get("repository").get("subfolder").string().orElse("");
  }

  /**
   * The fixed positional arguments of the first package that speaks stdio. Empty if it has only an
   * image without any, since an image has defaults of its own.
   */
  public Optional<List<String>> arguments() {
    for (Value published : manifest.get("packages").items()) {
      // An image's runtime arguments are Docker's.
      Value ofRuntime = isImage(published) ? Value.ABSENT : published.get("runtimeArguments");
      List<String> arguments =
          Stream.of(ofRuntime, published.get("packageArguments"))
              .flatMap(array -> array.items().stream())
              .filter(argument -> argument.get("type").equals(Value.of("positional")))
              .flatMap(argument -> argument.get("value").string().stream())
              .filter(value -> !value.matches(".*\\{.*}.*|-y|--yes"))
              .toList();
      boolean stdio =
          published.get("transport").get("type").string().orElse("stdio").equals("stdio");
      if (stdio && !(isImage(published) && arguments.isEmpty())) {
        return Optional.of(arguments);
      }
    }
    return Optional.empty();
  }

  private static boolean isImage(Value published) {
    return published.get("registryType").or(published.get("registry_type")).equals(Value.of("oci"));
  }
}
