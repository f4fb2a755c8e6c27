package dev.mcpswap.checkout.project.ecosystem;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.splice.Document;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Reads a project's JSON, TOML and YAML files. */
public final class Manifest {
  private Manifest() {}

  /** The whole file; absent if there is none. */
  public static Value read(Path file) {
    Format format =
        file.toString().endsWith(".toml")
            ? Format.TOML
            : file.toString().endsWith(".yaml") ? Format.YAML : Format.JSONC;
    Optional<byte[]> bytes = FileContents.read(file, Document.maxBytes(Format.TOML));
    try {
      return bytes.map(text -> Document.parse(format, text).at(KeyPath.ROOT)).orElse(Value.ABSENT);
    } catch (Problem problem) {
      throw problem.in(file);
    }
  }

  /** For a file that is not the project's own, or only a hint: absent if it cannot be read. */
  public static Value readOrEmpty(Path file) {
    try {
      return read(file);
    } catch (Problem unreadable) {
      return Value.ABSENT;
    }
  }

  /** The folders outside its own that a manifest names by a path, in any syntax. */
  static List<Path> pathsIn(Path file) {
    String path = "(?<![\\w./])\\.\\./[^\\s\"'<)*?:|>]*+|(?<=path = \"|=> )/[^\\s\"'*?:|<>]++";
    return Regex.of(path)
        .matcher(FileContents.readOrEmpty(file))
        .results()
        .map(found -> file.resolveSibling(found.group()).normalize())
        .toList();
  }
}
