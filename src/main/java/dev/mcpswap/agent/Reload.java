package dev.mcpswap.agent;

/** What a running agent does when its config is changed from outside. */
public enum Reload {
  /** Nothing, or it is not known: it has to restart, or reconnect the server. */
  ON_RESTART,
  BY_ITSELF,
  /** It saves its own copy over the change, so it has to be closed meanwhile. */
  OVERWRITES
}
