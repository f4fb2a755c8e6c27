package dev.mcpswap.launch.health;

import dev.mcpswap.agent.Dialect;
import dev.mcpswap.checkout.fetch.CheckoutCache;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.ServerCommand;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where the code that an entry runs comes from.
 *
 * @param label the same for people, such as "PR #7 at 0123456789ab"
 */
public record Provenance(Source source, String label) {
  private static final Pattern BUILD_PRODUCT =
      Pattern.compile(".*/(target|\\.venv|build/(install|libs)|mcpswap/(cache/)?builds)/.*");
  private static final Pattern INSTALLED = Pattern.compile(".*/(node_modules|site-packages)/.*");

  /** The kinds that {@code status} tells apart. */
  public enum Source {
    LOCAL,
    PR,
    REF,
    PINNED,
    UNPINNED,
    REMOTE,
    OTHER,
    NONE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * Classifies an entry.
   *
   * @param origin what an active swap recorded; null without one
   */
  static Provenance of(Dialect dialect, Value entry, @Nullable Origin origin, Project project) {
    List<String> words = dialect.commandLine(entry);
    ServerCommand invocation = ServerCommand.parse(words);
    Origin.Revision revision = origin == null ? null : origin.revision();
    if (dialect.serverUrl(entry).isPresent() || invocation.kind() == ServerCommand.Kind.BRIDGE) {
      return plain(Source.REMOTE);
    }
    if (revision != null && revision.checkout() != null) {
      return new Provenance(
          revision instanceof Origin.Ref ? Source.REF : Source.PR, revision.label());
    }
    String label =
        invocation.pullRequest().map(number -> "PR #" + number + ", following").orElse(null);
    for (String path : invocation.paths()) {
      label = label == null ? CheckoutCache.describe(path).orElse(null) : label;
    }
    if (label != null) {
      return new Provenance(label.startsWith("PR") ? Source.PR : Source.REF, label);
    }
    return plain(words.isEmpty() ? Source.NONE : source(invocation, origin != null, project));
  }

  Provenance modified() {
    return new Provenance(source, label + ", modified");
  }

  private static Source source(ServerCommand invocation, boolean swapped, Project project) {
    String subject = invocation.published();
    boolean published =
        invocation.kind() == ServerCommand.Kind.IMAGE
            || invocation.kind() == ServerCommand.Kind.PACKAGE;
    if (published && !PathText.hasDrive(subject) && !subject.matches("(/|\\.|~|file:).*")) {
      boolean builtHere = swapped && invocation.kind() == ServerCommand.Kind.IMAGE;
      return invocation.isPinned() ? Source.PINNED : builtHere ? Source.LOCAL : Source.UNPINNED;
    }
    for (String path : invocation.paths()) {
      // A program given by its path is usually an installed one; a script or a project is not.
      boolean looksLocal =
          (invocation.kind() != ServerCommand.Kind.UNKNOWN
                  && !path.equals(invocation.words().get(0)))
              || BUILD_PRODUCT.matcher(path).matches()
              || (project.isRecognised() && path.startsWith(PathText.of(project.folder()) + "/"));
      if (looksLocal && !INSTALLED.matcher(path).matches()) {
        return Source.LOCAL;
      }
    }
    return swapped || published ? Source.LOCAL : Source.OTHER;
  }

  private static Provenance plain(Source source) {
    return new Provenance(source, source.toString());
  }
}
