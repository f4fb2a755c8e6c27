package dev.mcpswap.server.channel;

import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.ServerSecrets;
import dev.mcpswap.host.process.Grace;
import java.io.OutputStream;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Carries messages to one server and back, over stdio or HTTP. It pairs no reply with its request,
 * and judges no message: the probe and the relay do that, each in its own way.
 */
public sealed interface Channel extends AutoCloseable permits StdioChannel, HttpChannel {

  int MAX_MESSAGE_BYTES = 64 << 20;
  String TOO_LONG = "a message of over 64 MiB";

  /** Hears from the server, on the channel's own threads. The server waits while it does. */
  interface Listener {
    /** A message; over stdio any whole line, be it one or not. */
    void message(Message message);

    /** The server has ended, or can no longer be understood. Its last lines may still follow. */
    void ended();

    /** What it printed after its last line end. An agent would still be waiting for the rest. */
    default void unfinished(byte[] rest) {}

    /** A line has passed the limit. Once it ends, the request that it answers gets an error. */
    default void tooLong() {}

    /** Over HTTP, a message did not get through, or its reply did not. */
    default void undelivered(Message message, RuntimeException why) {}
  }

  /**
   * Starts the server, if it is a command. {@code secrets} then knows those that it can read.
   *
   * @param stderr gets all that it prints there
   */
  static Channel open(
      Endpoint endpoint, Listener listener, OutputStream stderr, KnownSecrets secrets) {
    if (endpoint instanceof Endpoint.Command command) {
      ServerSecrets.remember(command.words(), command.host(), secrets);
      return new StdioChannel(command, listener, stderr);
    }
    return new HttpChannel((Endpoint.Url) endpoint, listener);
  }

  /**
   * Sends messages in the order given, and never waits. The result is done once it is on its way.
   */
  Future<?> send(Message message);

  /** Whether the server has yet to read so much that it should be given no more. */
  default boolean isBehind() {
    return false;
  }

  /**
   * Stops what is left of a server that has ended, and says how it did, such as "exited with status
   * 1".
   */
  String ending();

  /** Leaves as an agent would, and gives the server a moment to finish by itself. */
  default void hangUp() {
    close();
  }

  /** The server's processes, if it was started here. */
  default Stream<ProcessHandle> processes() {
    return Stream.empty();
  }

  /**
   * Ends the session, or the server with all that it started. What it has said until then is passed
   * on.
   */
  @Override
  void close();

  /** The same, on other terms. Returns whether the end of its input was enough for the server. */
  default boolean close(Grace grace, BooleanSupplier cannotWait) {
    close();
    return true;
  }
}
