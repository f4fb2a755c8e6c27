package dev.mcpswap.core.cmdline;

import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;

/** Reads the words by which runners are told what to fetch, such as {@code demo[mcp]==1.0}. */
public final class PackageSpec {
  private PackageSpec() {}

  /** The names, without versions, that a package, a URL or a path could stand for. */
  public static List<String> names(String word) {
    if (word.contains("://") || Regex.matches(word, "(github|gitlab):.*")) {
      String repository = Regex.replaceFirst(word, "(\\.git)?(@(refs/[^#]*|[^/]*))?([#?].*)?$", "");
      return List.of(
          lastSegment(
              word.contains("#subdirectory=") ? Regex.replaceFirst(word, ".*=", "") : repository));
    }
    if (word.contains("node_modules/") && !word.contains("/.bin/")) {
      return List.of(Regex.replaceFirst(word, ".*node_modules/((@[^/]+/)?[^/]+).*", "$1"));
    }
    if (Regex.matches(word, "(npm|jsr):.+")) {
      return List.of(Regex.replaceFirst(word, "^\\w+:((@[^/]+/)?[^/@]+).*", "$1"));
    }
    if (Regex.matches(word, "[\\w.-]+:[\\w.-]+:.+")) {
      return List.of(word.split(":", 3)[1]);
    }
    String name = withoutVersion(word);
    if (name.startsWith("@")) {
      return List.of(name);
    }
    boolean module = Regex.matches(name, "\\w+(\\.\\w+)+(?<!\\.py|\\.js|\\.ts|\\.sh)");
    // jbang names a catalogue's entry NAME@OWNER/REPOSITORY, as Docker's catalogue has mcp/NAME.
    String catalogued = Regex.matches(word, "[\\w-]+@[\\w-]+/[\\w-]+") ? "mcp/" + name : name;
    return List.of(
        catalogued,
        module ? name.substring(0, name.indexOf('.')) : name,
        Regex.replaceFirst(programName(name), "(-\\d.*)?\\.jar$", ""));
  }

  /** An image's name with and without its registry and owner, and without its tag. */
  public static List<String> imageNames(String image) {
    String name = Regex.replaceFirst(image, "(:[^/@]*)?(@.*)?$", "");
    return List.of(name, lastSegment(name), Regex.replaceFirst(name, "^[^/]*[.:][^/]*/", ""));
  }

  /** Whether the word can only be something published, whatever runner it is given to. */
  static boolean isPublished(String word) {
    return Regex.matches(
        word, "(npm|jsr|github|gitlab):.+|[\\w.-]+:[\\w.-]+:.+|[\\w.-]+/.*@.*|[\\w-]+@[\\w-]+/.+");
  }

  /** The extras of a Python requirement. */
  public static List<String> extras(String requirement) {
    Matcher extras = Regex.of("\\[([\\w ,.-]+)]").matcher(requirement);
    return extras.find() ? List.of(extras.group(1).strip().split(" *, *")) : List.of();
  }

  public static String withoutVersion(String spec) {
    return PathText.isAbsolute(spec)
        ? spec
        : Regex.replaceFirst(spec, "(?<=[^/]) ?(@|\\[|[=<>~!]=|[<>]).*", "");
  }

  /** A program's name, without its folder. One with an ending of Windows has no letter case. */
  public static String programName(String path) {
    String name = lastSegment(PathText.of(path));
    int dot = name.length() - 4;
    return dot > 0 && name.charAt(dot) == '.' && Regex.matches(name, "(?is).*\\.(exe|cmd|bat)")
        ? name.substring(0, dot).toLowerCase(Locale.ROOT)
        : name;
  }

  public static String lastSegment(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
