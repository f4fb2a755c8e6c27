package dev.mcpswap.checkout.fetch;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.Git;
import dev.mcpswap.host.process.ChildProcess;
import dev.mcpswap.splice.json.Json;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What gh knows of a pull request. */
public record PullRequestDetails(String title, String state, String author, boolean fromFork) {
  private static final Duration LIMIT = Duration.ofSeconds(10);

  /** Empty if gh is missing, signed out or slow, or the remote is not GitHub. */
  public static Optional<PullRequestDetails> lookUp(
      Origin.PullRequest pr, Remote remote, Host host) {
    if (!pr.ref().startsWith("refs/pull/")) {
      return Optional.empty();
    }
    String number = String.valueOf(pr.number());
    String repo =
        remote.hostedNames(host).findFirst().map(HostedName::toString).orElse(remote.publicUrl());
    String fields = "title,state,author,isCrossRepository";
    List<String> words = List.of("gh", "pr", "view", number, "--repo", repo, "--json", fields);
    try {
      ChildProcess.Finished finished =
          ChildProcess.run(words, Git.withoutRepository(host), Deadline.after(LIMIT));
      Value view = Json.parse(String.join("\n", finished.out().lines()));
      return Optional.of(
              new PullRequestDetails(
                  view.get("title").string().orElse(""),
                  view.get("state").string().orElse("").toLowerCase(Locale.ROOT),
                  view.get("author").get("login").string().orElse("an unknown author"),
                  view.get("isCrossRepository").is(true)))
          .filter(details -> finished.succeeded() && view.get("isCrossRepository").isPresent());
    } catch (Problem noAnswer) {
      return Optional.empty();
    }
  }

  @Override
  public String toString() {
    return '"' + title + "\" by " + author + ", " + state + (fromFork ? ", from a fork" : "");
  }
}
