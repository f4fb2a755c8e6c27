package dev.mcpswap.launch.source;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.checkout.fetch.PullRequestDetails;
import dev.mcpswap.checkout.fetch.Remote;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Progress;
import dev.mcpswap.launch.start.Handover;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Says what fetched code is and all that it will get, and asks unless it is known to come from the
 * repository itself.
 *
 * @param loggedCalls how many calls from the user's log it may be sent
 */
public record Consent(Source source, int loggedCalls) {
  private static final int MAX_HARMLESS = 12;

  /** Whether the code is somebody else's, as far as is known. */
  public boolean isNeeded() {
    return source.fetched() != null;
  }

  /**
   * Returns if the code may run as the {@code servers}.
   *
   * @param headers the names of those that it is sent if it speaks HTTP
   * @param dryRun whether none of it will run, so that there is nothing to ask
   */
  public void obtain(
      Set<String> servers, List<Handover> handovers, Set<String> headers, boolean dryRun) {
    FetchedRevision fetched = requireNonNull(source.fetched());
    Host host = source.services().host();
    Origin.Revision revision = fetched.revision();
    if (!(revision instanceof Origin.PullRequest pr)) {
      progress().note("Using " + revision.label() + ".");
      sayWhatItGets(servers, handovers, headers);
      return;
    }
    boolean hasGh = host.which("gh").isPresent();
    Remote remote = requireNonNull(fetched.commit().remote());
    Optional<PullRequestDetails> details =
        hasGh ? PullRequestDetails.lookUp(pr, remote, host) : Optional.empty();
    String unknown =
        " (author and fork unknown: gh " + (hasGh ? "could not tell)" : "is not installed)");
    progress()
        .note(
            pr.name() + " at " + pr.commit() + details.map(known -> ": " + known).orElse(unknown));
    sayWhatItGets(servers, handovers, headers);
    if (!dryRun && details.map(PullRequestDetails::fromFork).orElse(true)) {
      new Questions(source.spec(), progress())
          .require(
              "#"
                  + pr.number()
                  + (details.isPresent() ? " comes" : " may come")
                  + " from a fork"
                  + (loggedCalls == 0
                      ? ""
                      : ", and will be sent the arguments of your logged calls"),
              "Build and run its code?",
              "read it, then add --yes to run it");
    }
  }

  private void sayWhatItGets(Set<String> servers, List<Handover> handovers, Set<String> headers) {
    Set<String> envKeys = new TreeSet<>();
    Set<String> arguments = new TreeSet<>();
    Set<String> wrappers = new TreeSet<>();
    Set<String> secret = new TreeSet<>();
    Set<String> harmless = new TreeSet<>();
    for (Handover each : handovers) {
      envKeys.addAll(each.envKeys());
      arguments.addAll(each.secretArguments());
      wrappers.add(each.wrappers());
      each.inherited()
          .forEach((name, value) -> (Redactor.isSecret(name, value) ? secret : harmless).add(name));
    }
    wrappers.remove("");
    String runs =
        "its code runs as you, in no sandbox, as the server " + String.join(", ", servers);
    progress().note(runs + ". It can read your files, and gets");
    list("these env keys", envKeys);
    list("over HTTP, these headers", headers);
    list("secret arguments", arguments);
    list(
        "from your log",
        loggedCalls == 0
            ? Set.of()
            : Set.of(
                "the arguments of up to " + loggedCalls + (loggedCalls == 1 ? " call" : " calls")));
    list("wrappers, with all that they supply", wrappers);
    list("from the agents, inherited variables that look secret", secret);
    list(
        "other inherited variables",
        harmless.size() > MAX_HARMLESS ? Set.of(harmless.size() + " of your shell's") : harmless);
  }

  private void list(String what, Set<String> names) {
    if (!names.isEmpty()) {
      progress().note("- " + what + ": " + String.join(", ", names));
    }
  }

  private Progress progress() {
    return source.services().progress();
  }
}
