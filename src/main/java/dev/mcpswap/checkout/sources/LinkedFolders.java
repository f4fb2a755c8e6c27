package dev.mcpswap.checkout.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.checkout.project.ecosystem.Ecosystem;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.process.ChildProcess;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds the user's own packages outside a checkout, from which its build takes code. */
public final class LinkedFolders {
  private static final Duration LIMIT = Duration.ofSeconds(20);

  /** A full path that ends a line, bare or in brackets. */
  private static final String PRINTED = "(?m)(?:^|\\()((?:/|[A-Za-z]:\\\\).*?)\\)?(?: \\(\\*\\))?$";

  private LinkedFolders() {}

  /** Runs the project's package manager, and so is only for code that may run. */
  public static Set<Path> of(Path project, Path root, Host host) {
    Deque<Path> open = new ArrayDeque<>(List.of(project));
    for (Ecosystem ecosystem : Project.at(project).ecosystems()) {
      open.addAll(printedBy(ecosystem.linkQuery(), host.in(project)));
    }
    Set<Path> found = new TreeSet<>();
    while (!open.isEmpty()) {
      Path folder = open.pop();
      if (Project.isAt(folder)
          && !PathText.of(folder).contains("/node_modules/")
          && found.add(FileContents.realPath(folder))) {
        Project.at(folder).ecosystems().forEach(ecosystem -> open.addAll(ecosystem.linked(folder)));
      }
    }
    found.removeIf(folder -> folder.startsWith(root));
    return found;
  }

  /** If the tool fails, so has the build, and the manifests have to do. */
  private static List<Path> printedBy(List<String> query, Host host) {
    if (query.isEmpty() || host.which(query.get(0)).isEmpty()) {
      return List.of();
    }
    // A large project's answer is longer than the tail that is kept of a command's output.
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (ChildProcess tool =
        ChildProcess.start(query, host, out, OutputStream.nullOutputStream())) {
      tool.awaitExit(LIMIT.toMillis());
    }
    return Regex.of(PRINTED)
        .matcher(out.toString(UTF_8))
        .results()
        .map(path -> host.resolve(path.group(1)))
        .distinct()
        .toList();
  }
}
