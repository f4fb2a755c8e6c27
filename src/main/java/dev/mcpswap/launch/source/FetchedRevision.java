package dev.mcpswap.launch.source;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.checkout.fetch.CheckoutNotes;
import dev.mcpswap.checkout.fetch.Commit;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.core.Origin;
import dev.mcpswap.host.Host;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pull request or a ref whose files are in the cache.
 *
 * @param modified whether the user or the server has changed them there
 */
record FetchedRevision(
    Origin.Revision revision,
    Commit commit,
    Project workingTree,
    Project project,
    boolean modified) {

  /** The launch with which the agents fetch the newest commit of its ref at every start. */
  BuiltServer following(@Nullable String entry, Host host) {
    String url = requireNonNull(commit.remote()).portableUrl();
    String subfolder = workingTree.subfolder().toString();
    List<String> words =
        project.ecosystem().following(project.folder(), entry, url, commit.ref(), subfolder, host);
    return BuiltServer.given(words, BuiltServer.Edits.UNKNOWN);
  }

  Path checkout() {
    return requireNonNull(revision.checkout());
  }

  CheckoutNotes notes() {
    return new CheckoutNotes(checkout());
  }

  String description() {
    return revision.label() + (modified ? ", modified" : "");
  }
}
