package dev.mcpswap.launch.source;

import dev.mcpswap.checkout.project.Project;

/** Code that is named by a commit, and has a checkout in the cache. */
sealed interface FetchedSource extends ServerSource
    permits PinnedRevision, FollowedPullRequest, MergeBase {
  FetchedRevision fetched();

  @Override
  default Project project() {
    return fetched().project();
  }

  @Override
  default String description() {
    return fetched().description();
  }
}
