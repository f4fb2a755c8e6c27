package dev.mcpswap.plan;

import dev.mcpswap.model.KeyPath;
import dev.mcpswap.model.Scope;

/** The place of one server's entry in a CLI's config. */
public record Slot(String cli, Scope scope, KeyPath path) {
  /** The repository that an entry of {@link Scope#PROJECT} is keyed by. */
  public String project() {
    return path.parent().parent().last();
  }

  public String server() {
    return path.last();
  }
}
