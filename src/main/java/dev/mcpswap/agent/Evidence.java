package dev.mcpswap.agent;

/** What a row rests on. */
public enum Evidence {
  /** The real tests compare it with the agent. */
  RUN,
  /** The agent's own documentation or source. */
  DOCUMENTATION,
  /** Somebody else's account. Its path may be wrong, so no file is ever created there. */
  THIRD_PARTY
}
