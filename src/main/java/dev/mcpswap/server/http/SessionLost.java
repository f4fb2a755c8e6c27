package dev.mcpswap.server.http;

/** The server no longer knows the session, most likely because it has restarted. */
final class SessionLost extends RuntimeException {
  private static final long serialVersionUID = 1L;
}
