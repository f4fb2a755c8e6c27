package dev.mcpswap.checkout.project.ecosystem.node;

import dev.mcpswap.checkout.project.ecosystem.Manifest;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;

/**
 * The user's own packages that a Node package takes code from: members of its workspace, those that
 * it names by a path, and those that were linked by hand.
 *
 * @param all each after those that it needs, and the package itself last
 * @param copied those that are named with {@code file:}, which only npm links
 */
record NodePackages(List<Path> all, List<Path> copied) {
  private static final List<String> KINDS =
      List.of("dependencies", "devDependencies", "peerDependencies", "optionalDependencies");
  private static final String BY_PATH =
      "(?:file:|link:|portal:|workspace:(?=\\.)|(?=\\.\\.?/|/))(.+)";

  static NodePackages of(Path folder) {
    NodePackages packages = new NodePackages(new ArrayList<>(), new ArrayList<>());
    packages.visit(folder, new HashSet<>(), new HashMap<>());
    return packages;
  }

  private void visit(Path folder, Set<Path> visited, Map<Path, Map<String, Path>> workspaces) {
    // A package that comes as somebody else built it is none of the user's.
    if (PathText.of(folder).contains("/node_modules/")
        || !Files.isRegularFile(folder.resolve(Node.MANIFEST))
        || !visited.add(folder)) {
      return;
    }
    NodeWorkspace workspace = NodeWorkspace.around(folder);
    Map<String, Path> known =
        workspaces.computeIfAbsent(workspace.root(), any -> workspace.packages());
    Value manifest = Manifest.read(folder.resolve(Node.MANIFEST));
    for (String kind : KINDS) {
      for (Map.Entry<String, Value> needed : manifest.get(kind).members().entrySet()) {
        String version = needed.getValue().string().orElse("");
        Matcher path = Regex.of(BY_PATH).matcher(version);
        Path local =
            path.matches()
                ? FileContents.realPath(folder.resolve(path.group(1)).normalize())
                : known.get(needed.getKey());
        if (local != null && Files.isDirectory(local)) {
          visit(local, visited, workspaces);
          if (version.startsWith("file:") && visited.contains(local) && !copied.contains(local)) {
            copied.add(local);
          }
        }
      }
    }
    all.add(folder);
  }
}
