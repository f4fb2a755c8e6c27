package dev.mcpswap.host.process;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;

/**
 * A version manager's shim finds its program through the home folder, so it fails in any other.
 * Every such manager says with {@code which} where the program is.
 */
public final class Shims {
  private static final String SHIM = ".*/\\.?(asdf|mise|nodenv|volta)/(?:shims|bin)/[^/]+";
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private Shims() {}

  /** The PATH of {@code host}, on which {@code programs} are found without a shim. */
  public static String pathWithout(Host host, String... programs) {
    List<String> folders = new ArrayList<>();
    for (String program : programs) {
      behindShim(host, program)
          .map(Path::getParent)
          .ifPresent(folder -> folders.add(folder.toString()));
    }
    folders.add(host.env().getOrDefault("PATH", ""));
    return String.join(host.os().listSeparator(), folders);
  }

  private static Optional<Path> behindShim(Host host, String program) {
    Path found = host.which(program).orElse(null);
    Matcher shim = Regex.of("(?i)" + SHIM).matcher(found == null ? "" : PathText.of(found));
    if (found == null || !shim.matches()) {
      return Optional.empty();
    }
    String name = shim.group(1).toLowerCase(Locale.ROOT);
    // In mise and Volta, a shim is a link to the manager, which then need not be on PATH.
    Path linked = FileContents.realPath(found).resolveSibling(name);
    return host.which(name)
        .or(() -> host.which(linked.toString()))
        .map(
            manager ->
                ChildProcess.run(
                    List.of(manager.toString(), "which", program), host, Deadline.after(PATIENCE)))
        .filter(ChildProcess.Finished::succeeded)
        .flatMap(run -> run.out().lines().stream().findFirst())
        .map(host::resolve);
  }
}
