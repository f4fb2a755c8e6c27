package dev.mcpswap.checkout.project.ecosystem.node;

import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.checkout.project.ecosystem.Manifest;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The patterns by which a Node workspace names its members. One that starts with {@code !} takes
 * some out again.
 */
record WorkspaceGlobs(Path root, List<String> patterns) {
  private static final int DEPTH_OF_ANY = 3;

  static WorkspaceGlobs in(Path root) {
    Value own = Manifest.readOrEmpty(root.resolve(Node.MANIFEST)).get("workspaces");
    Value pnpms = Manifest.readOrEmpty(root.resolve("pnpm-workspace.yaml")).get("packages");
    return new WorkspaceGlobs(root, pnpms.or(own.get("packages")).or(own).stringItems());
  }

  boolean covers(Path folder) {
    String path = PathText.of(root.relativize(folder)) + "/";
    return patterns.stream()
            .anyMatch(pattern -> !pattern.startsWith("!") && path.matches(expression(pattern)))
        && patterns.stream()
            .noneMatch(
                pattern ->
                    pattern.startsWith("!") && path.matches(expression(pattern.substring(1))));
  }

  List<Path> members() {
    int depth =
        patterns.stream()
            .mapToInt(
                pattern -> pattern.split("/").length + (pattern.contains("**") ? DEPTH_OF_ANY : 0))
            .max()
            .orElse(0);
    return SourceTree.folders(root, depth).stream()
        .filter(
            folder ->
                Files.exists(folder.resolve(Node.MANIFEST))
                    && !folder.equals(root)
                    && covers(folder))
        .toList();
  }

  /** Java's own globs take neither {@code ./} nor a {@code **} that stands for no folder. */
  private static String expression(String pattern) {
    String glob = pattern.replaceFirst("^\\./", "").replaceFirst("/*$", "/");
    return Regex.of("\\*\\*/|\\{[^{}]*}|.")
        .matcher(glob)
        .replaceAll(
            part ->
                Matcher.quoteReplacement(
                    switch (part.group()) {
                      case "**/" -> "(.*/)?";
                      case "*" -> "[^/]*";
                      case "?" -> "[^/]";
                      default ->
                          Stream.of(part.group().replaceAll("^\\{(.*)}$", "$1").split(",(?=.)", -1))
                              .map(Pattern::quote)
                              .collect(Collectors.joining("|", "(", ")"));
                    }));
  }
}
