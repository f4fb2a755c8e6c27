package dev.mcpswap.launch.health;

import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.cmdline.ServerCommand;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.Host;
import dev.mcpswap.launch.start.LaunchResolver;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Doctor's checks that what an entry names is there, and up to date. They start nothing. */
record LaunchChecks(EntryStatus status, Fix revert) {
  /** Only the first, since a checkout that is gone explains a missing command too. */
  Optional<Finding> firstFault() {
    try {
      return checkout().or(this::command).or(this::build);
    } catch (Problem unexpandable) {
      return Optional.of(fault("command", Finding.Level.FAIL, unexpandable.getMessage(), repair()));
    }
  }

  private Optional<Finding> checkout() {
    List<String> words = new LaunchResolver(status.layers(), status.entry()).words();
    ServerCommand invocation = ServerCommand.parse(words);
    List<String> needed = new ArrayList<>();
    status.origin().flatMap(origin -> checkoutInUse(origin, words)).ifPresent(needed::add);
    if (invocation.kind() != ServerCommand.Kind.UNKNOWN) {
      invocation.paths().stream()
          .filter(path -> !path.equals(invocation.words().get(0)))
          .forEach(needed::add);
    }
    return needed.stream()
        .filter(this::isGone)
        .findFirst()
        .map(
            gone ->
                fault(
                    "checkout",
                    Finding.Level.FAIL,
                    "it runs from " + Redactor.maskText(gone) + ", which is gone",
                    repair()));
  }

  /** A swap made with {@code --command} need not have to do with the folder that it was made in. */
  private static Optional<String> checkoutInUse(Origin origin, List<String> words) {
    return (origin.revision() == null ? Optional.of(origin.repo()) : origin.cachedCheckout())
        .map(Path::toString)
        .filter(
            folder ->
                origin.artifact() != null || words.stream().anyMatch(w -> w.contains(folder)));
  }

  /** Java takes a wildcard on the class path, and node a script without its ending. */
  private boolean isGone(String path) {
    Host host = status.layers().host();
    return !path.endsWith("*")
        && !Files.exists(host.resolve(path))
        && !Files.exists(host.resolve(path + ".js"));
  }

  private Optional<Finding> command() {
    return new LaunchResolver(status.layers(), status.effective().entry())
        .missingProgram()
        .map(Redactor::maskText)
        .map(
            program ->
                fault(
                    "command",
                    status.runs() ? Finding.Level.FAIL : Finding.Level.WARN,
                    "the command " + program + " was not found",
                    PathText.of(program).contains("/")
                        ? repair()
                        : Fix.advice("install " + program + ", or put it on PATH")));
  }

  private Optional<Finding> build() {
    Origin origin = status.origin().orElse(null);
    if (origin == null || origin.artifact() == null || origin.isWatched() || !status.runs()) {
      return Optional.empty();
    }
    Fix rebuild = status.swapAgain(status.slot().scope());
    return SourceTree.newerThan(origin.artifact(), origin.repo())
        .map(
            newer ->
                fault(
                    "stale-build",
                    Finding.Level.WARN,
                    "its build is older than " + newer,
                    rebuild));
  }

  private Finding fault(String id, Finding.Level level, String message, Fix fix) {
    return new Finding(
        id, level, status.agent().name(), status.slot().server() + ": " + message, fix);
  }

  private Fix repair() {
    return status.origin().isPresent() ? revert : status.source().edit();
  }
}
