package dev.mcpswap.config.rows;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.Registry;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.ParsedDocument;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The file in which users describe agents of their own, as docs/agents.md has it. */
public final class UserRows {
  private static final String ON_WINDOWS =
      "(~|[A-Za-z]:|\\\\)[/\\\\][^\\x00-\\x1f:*?\"<>|]*(?<![/\\\\])";
  private static final int MAX_BYTES = 1 << 20;
  private static final List<String> KEYS =
      List.of("config", "format", "container", "like", "binary");

  private final ParsedDocument document;
  private final Registry builtIn;
  private final Host host;

  private UserRows(ParsedDocument document, Registry builtIn, Host host) {
    this.document = document;
    this.builtIn = builtIn;
    this.host = host;
  }

  /** {@code builtIn} with the user's rows, or else with the first mistake in them. */
  public static Registry addedTo(Registry builtIn, Host host) {
    try {
      Path file = host.configFolder().resolve("clients.toml");
      Optional<byte[]> text =
          Files.exists(file) ? FileContents.read(file, MAX_BYTES) : Optional.empty();
      return text.isEmpty() ? builtIn : builtIn.and(rowsIn(file, text.get(), builtIn, host));
    } catch (Problem mistake) {
      return builtIn.with(mistake);
    }
  }

  private static List<CLIInfo> rowsIn(Path file, byte[] text, Registry builtIn, Host host) {
    try {
      ParsedDocument document = (ParsedDocument) Document.parse(Format.TOML, text);
      UserRows rows = new UserRows(document, builtIn, host);
      return document.at(KeyPath.ROOT).members().keySet().stream()
          .map(KeyPath::of)
          .map(rows::row)
          .toList();
    } catch (Problem problem) {
      throw problem.in(file);
    }
  }

  private CLIInfo row(KeyPath row) {
    checkNameAndKeys(row);
    String config =
        text(row.child("config"))
            .orElseThrow(() -> mistake(row, "needs `config`, the path of the client's file"));
    boolean windows = host.os() == Os.WINDOWS;
    if (!Regex.matches(config, windows ? ON_WINDOWS : "(~/|/)[^\\x00]*[^/\\x00]")) {
      String root = windows ? "a drive" : "/";
      throw mistake(
          row.child("config"), "must be the path of a file, starting with " + root + " or ~/");
    }
    CLIInfo like = text(row.child("like")).map(name -> model(row.child("like"), name)).orElse(null);
    Place file = Place.home(Regex.replaceFirst(config, "^~[/\\\\]+", ""));
    Format format = format(row, config, like);
    KeyPath container = container(row.child("container"));
    String binary =
        text(row.child("binary")).map(name -> program(row.child("binary"), name)).orElse(null);
    return new UserRow(row.last(), file, format, container, like, binary).toAgent();
  }

  private void checkNameAndKeys(KeyPath row) {
    if (!(document.at(row) instanceof Value.Table table)) {
      throw mistake(row, "must stand in a table that is named after its client, such as [acme]");
    }
    if (!Regex.matches(row.last(), "[A-Za-z0-9][\\w.-]*")) {
      throw mistake(row, "is no name for --cli; use letters, digits and hyphens");
    }
    if (builtIn.named(row.last()).isPresent()) {
      throw mistake(row, "is built in; choose another name, and add like = \"" + row.last() + "\"");
    }
    for (String key : table.members().keySet()) {
      if (!KEYS.contains(key)) {
        throw mistake(row.child(key), "is not known; the keys are " + String.join(", ", KEYS));
      }
    }
  }

  private CLIInfo model(KeyPath key, String name) {
    return builtIn
        .named(name)
        .orElseThrow(() -> mistake(key, "must be one of " + String.join(", ", builtIn.names())));
  }

  private String program(KeyPath key, String name) {
    if (PathText.of(name).startsWith("~/")) {
      return host.home() + name.substring(1);
    }
    if (name.contains("/") && !Regex.matches(name, "(?s)(/|[A-Za-z]:).*")) {
      throw mistake(key, "must be a program's name, or its path, starting with / or ~/");
    }
    return name;
  }

  /**
   * A file named .json holds whichever kind of JSON the model's does, or else may have comments.
   */
  private Format format(KeyPath row, String config, @Nullable CLIInfo like) {
    String choices = "json, jsonc, json5, toml or yaml";
    Optional<String> given = text(row.child("format"));
    if (given.isPresent()) {
      return formatNamed(given.get())
          .orElseThrow(() -> mistake(row.child("format"), "must be " + choices));
    }
    Format models = like == null ? null : like.config().format();
    Format byEnding = formatNamed(config.substring(config.lastIndexOf('.') + 1)).orElse(null);
    if (byEnding == Format.JSON) {
      return models == Format.JSON || models == Format.JSON5 ? models : Format.JSONC;
    }
    Format format = byEnding == null ? models : byEnding;
    if (format == null) {
      throw mistake(
          row.child("config"), "has no ending that tells its format; add `format`: " + choices);
    }
    return format;
  }

  private static Optional<Format> formatNamed(String name) {
    String full = name.equalsIgnoreCase("yml") ? "yaml" : name;
    return Stream.of(Format.values())
        .filter(each -> each.name().equalsIgnoreCase(full))
        .findFirst();
  }

  private @Nullable KeyPath container(KeyPath key) {
    Value keys = document.at(key);
    if (keys.isPresent()
        && (keys.items().isEmpty() || !keys.equals(Value.strings(keys.stringItems())))) {
      throw mistake(
          key, "must list the keys that lead to the servers, such as [\"tools\", \"mcp\"]");
    }
    return keys.isPresent() ? new KeyPath(keys.stringItems()) : null;
  }

  private Optional<String> text(KeyPath key) {
    Value value = document.at(key);
    if (value.isPresent() && value.string().orElse("").isEmpty()) {
      throw mistake(key, "must be a string that is not empty");
    }
    return value.string();
  }

  private Problem mistake(KeyPath key, String what) {
    return new Problem("line " + document.positionOf(key).line() + ": `" + key + "` " + what);
  }
}
