package dev.mcpswap.checkout.build;

import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.sources.SourceSnapshot;
import dev.mcpswap.core.cmdline.RelayCall;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.ToolchainVariables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Whether a build is of the present sources, by their contents.
 *
 * @param reason a clause; empty if it is fresh
 */
public record Freshness(Kind kind, String reason) {
  /** "Cannot tell" is not "stale". */
  public enum Kind {
    FRESH,
    STALE,
    UNKNOWN
  }

  /** Judges {@code last} by the sources {@code now}. */
  static Freshness of(BuildRecord last, SourceSnapshot now, Path root) {
    if (last.failure() != null) {
      return new Freshness(Kind.STALE, "its last build failed");
    }
    if (last.ended() == 0 || !last.good().made().standAsBuilt(root, last.sources())) {
      return new Freshness(Kind.UNKNOWN, "mcpswap did not make the build as it stands");
    }
    SourceSnapshot doubtful = last.products().doubtful();
    Optional<String> edited = last.sources().with(doubtful).changedIn(now).stream().findFirst();
    if (edited.isPresent()) {
      return new Freshness(
          Kind.STALE, "its build is older than the last edit of " + root.resolve(edited.get()));
    }
    Optional<Path> inDoubt = doubtful.files().keySet().stream().findFirst().map(root::resolve);
    return inDoubt
        .map(file -> new Freshness(Kind.UNKNOWN, file + " changed while it was built"))
        .orElse(new Freshness(Kind.FRESH, ""));
  }

  /** Whether {@code last}, good or failed, stands for a build of the sources {@code now}. */
  static boolean isOfSources(BuildRecord last, SourceSnapshot now) {
    // What changed and changed back may have been built by hand meanwhile. Only the products show
    // that.
    Set<String> differing =
        last.good().made().areKnown()
            ? last.sources().changedIn(now)
            : last.sources().touchedIn(now);
    return differing.isEmpty() && last.holdsAt(System.currentTimeMillis());
  }

  /** Whether it was made with the tools and the installed packages that a build would have now. */
  static boolean hasSameTools(BuildRecord last, BuildRecipe recipe, Host host) {
    return last.good().toolchain().equals(toolchain(recipe, host))
        && recipe.steps().stream()
            .allMatch(
                step ->
                    step.install() == null
                        || new InstallStamp(step, step.install(), host).isCurrent());
  }

  /** A digest of the tools, and of the variables that they go by. */
  static String toolchain(BuildRecipe recipe, Host host) {
    List<String> facts = new ArrayList<>(ToolchainVariables.settingsAmong(host.env()));
    for (BuildRecipe.Step step : recipe.steps()) {
      Optional<Path> tool = host.in(step.folder()).which(step.words().get(0));
      tool.ifPresent(path -> facts.add(FileContents.realPath(path).toString()));
    }
    return RelayCall.digest(facts);
  }
}
