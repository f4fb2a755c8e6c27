package dev.mcpswap.server.channel;

/** An HTTP server no longer knows the session, most likely because it has restarted. */
public final class SessionLost extends RuntimeException {
  private static final long serialVersionUID = 1L;
}
