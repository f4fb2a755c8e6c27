package dev.mcpswap.checkout.fetch;

import org.jspecify.annotations.Nullable;

/**
 * A commit, and where it is to be had.
 *
 * @param ref what to ask for there: a ref that led to it, or else its id
 * @param remote null for the user's own repository
 */
public record Commit(String id, String ref, @Nullable Remote remote) {
  static Commit local(String id) {
    return new Commit(id, id, null);
  }

  public @Nullable String remoteName() {
    return remote == null ? null : remote.name();
  }
}
