package dev.mcpswap.server.channel;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Value;
import java.util.List;

/**
 * Carries JSON-RPC messages to one server and back. All else is the business of {@link Connection}.
 */
public interface Transport extends AutoCloseable {
  /** The largest message that is read. */
  int MAX_FRAME_BYTES = 16 << 20;

  /**
   * Sends a request, and returns the reply to it.
   *
   * @throws SessionLost if the server has forgotten the handshake
   */
  Value exchange(Value request, Deadline deadline);

  void notify(Value notification, Deadline deadline);

  /** The lines that the server printed among its messages. Complete after {@link #close}. */
  default List<String> strayOutput() {
    return List.of();
  }

  /** The end of the server's log, safe to show. Complete after {@link #close}. */
  default List<String> log() {
    return List.of();
  }

  @Override
  void close();

  /** The server no longer knows the session, most likely because it has restarted. */
  final class SessionLost extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }
}
