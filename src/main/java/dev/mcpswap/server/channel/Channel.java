package dev.mcpswap.server.channel;

import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.ServerSecrets;
import dev.mcpswap.host.process.Grace;
import dev.mcpswap.server.http.HttpRoute;
import dev.mcpswap.server.http.HttpSession;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.server.message.NoAnswer;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Carries messages to one server and back, over stdio or HTTP. It pairs no reply with its request,
 * and judges no message: the probe and the relay do that, each in its own way.
 */
public sealed interface Channel extends AutoCloseable
    permits StdioChannel, HttpChannel, HttpCommandChannel {

  /** Hears from the server, on the channel's own threads. The server waits while it does. */
  interface Listener extends HttpSession.Listener {
    /** A message; over stdio any whole line, be it one or not. */
    @Override
    void message(Message message);

    /** The server has ended, or can no longer be understood. Its last lines may still follow. */
    void ended();

    /** What it printed after its last line end. An agent would still be waiting for the rest. */
    default void unfinished(byte[] rest) {}

    /** A line has passed the limit. Once it ends, the request that it answers gets an error. */
    default void tooLong() {}

    /** Over HTTP, a message did not get through, or its reply did not. */
    default void undelivered(Message message, RuntimeException why) {}

    /** How long a request waits for an HTTP server that is down. */
    default Duration patience(Message request) {
      return Duration.ZERO;
    }
  }

  /**
   * Starts the server, if it is a command. {@code secrets} then knows those that it can read.
   *
   * @param stderr gets all that it prints there
   */
  static Channel open(
      Endpoint endpoint, Listener listener, OutputStream stderr, KnownSecrets secrets) {
    endpoint
        .process()
        .ifPresent(command -> ServerSecrets.remember(command.words(), command.host(), secrets));
    if (endpoint instanceof Endpoint.Url url) {
      secrets.rememberWords(List.of(url.url()));
      secrets.rememberValues(url.headers());
      return new HttpChannel(new HttpRoute(url.url(), url.headers()), listener);
    } else if (endpoint instanceof Endpoint.HttpCommand command) {
      secrets.rememberValues(command.url().headers());
      return new HttpCommandChannel(command, listener, stderr);
    }
    return new StdioChannel((Endpoint.Command) endpoint, listener, stderr);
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

  /**
   * After {@link #ending}: why the server could not be reached, if more is known than how it ended.
   */
  default Optional<NoAnswer> fault() {
    return Optional.empty();
  }

  /** Whether the messages go over HTTP. For a process, that is known once it has answered. */
  default boolean speaksHttp() {
    return false;
  }

  /**
   * Whether the server could change its lists, or restart, without a word of that coming through.
   */
  default boolean mayChangeUnheard() {
    return false;
  }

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
