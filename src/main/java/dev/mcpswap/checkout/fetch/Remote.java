package dev.mcpswap.checkout.fetch;

import dev.mcpswap.core.PathText;
import dev.mcpswap.host.Host;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A remote. Its URLs may hold a password.
 *
 * @param url where git goes
 * @param written what git is given to go there: the URL before any {@code insteadOf}
 * @param isConfigured false for a repository that only gh's default names
 */
public record Remote(String name, String url, String written, boolean isConfigured) {
  private static final Pattern SCP_FORM =
      Pattern.compile("(?![A-Za-z]:[/\\\\])([^/:]+):(?!//)(.*)");

  static Remote of(String name, String url, String written, Path repo) {
    boolean isPath = !url.contains("://") && !SCP_FORM.matcher(url).matches();
    return new Remote(name, isPath ? repo.resolve(url).normalize().toString() : url, written, true);
  }

  /** The repository {@code OWNER/REPO} on the same host, reached in the same way. */
  Remote beside(String ownerAndName) {
    String last = "[^/:]+/[^/]+?(?=(\\.git)?/*$)";
    return new Remote(
        ownerAndName,
        url.replaceFirst(last, ownerAndName),
        written.replaceFirst(last, ownerAndName),
        false);
  }

  boolean hasUrlOf(Remote other) {
    return withoutEnding().equalsIgnoreCase(other.withoutEnding());
  }

  /** Its name on its host; two if git is sent elsewhere, such as to a mirror. */
  Stream<HostedName> hostedNames(Host machine) {
    return Stream.of(url, written)
        .distinct()
        .flatMap(each -> HostedName.of(each, machine).stream());
  }

  @Override
  public String toString() {
    return name + " (" + publicUrl() + ")";
  }

  /** The URL without credentials. An ssh URL keeps its user, which is no secret and is needed. */
  String publicUrl() {
    return url.matches("(git\\+)?ssh://.*")
        ? url.replaceFirst("(://[^/:@]*):[^/]*@", "$1@")
        : url.replaceFirst("://[^/]*@", "://").replaceFirst("^(http[^?]*)\\?.*", "$1");
  }

  /** The public URL with a scheme: uv and npm take git's other forms for local paths. */
  public String portableUrl() {
    Matcher scp = SCP_FORM.matcher(url);
    if (scp.matches()) {
      return "ssh://" + scp.group(1) + "/" + scp.group(2).replaceFirst("^/", "");
    }
    return PathText.isAbsolute(url)
        ? Path.of(url).toUri().toString().replaceFirst("/$", "")
        : publicUrl();
  }

  boolean isLocal() {
    return PathText.isAbsolute(url) || url.startsWith("file://");
  }

  String repositoryName() {
    return withoutEnding().replaceFirst(".*[/:\\\\]", "");
  }

  private String withoutEnding() {
    return publicUrl().replaceFirst("(/?\\.git)?/*$", "");
  }
}
