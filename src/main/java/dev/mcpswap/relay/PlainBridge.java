package dev.mcpswap.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.relay.session.Conversation;
import dev.mcpswap.relay.session.ServerRun;
import dev.mcpswap.server.channel.Channel;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.message.LineSplitter;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.server.message.NoAnswer;
import dev.mcpswap.server.message.Skimmer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * The relay of an entry that is not watched, and whose server speaks HTTP. It starts that server
 * once, and exits with it.
 */
final class PlainBridge implements Channel.Listener {
  private static final long BEHIND_NANOS = 5_000_000;

  /** For answers that are on their way when the agent's input ends, as in a pipeline. */
  private static final Duration FAREWELL = Duration.ofSeconds(5);

  private final PrintStream agent;
  private final PrintStream err;
  private final KnownSecrets secrets = new KnownSecrets();
  private final Map<Value, Message> open = new ConcurrentHashMap<>();

  /** Whether it is the server that has left, and not the agent. */
  private final CompletableFuture<Boolean> over = new CompletableFuture<>();

  PlainBridge(OutputStream agent, PrintStream err) {
    this.agent = new PrintStream(agent, true, UTF_8);
    this.err = err;
  }

  /** Returns the exit status. */
  int serve(Endpoint endpoint, InputStream in) {
    OutputStream log =
        new PrintStream(err, true, UTF_8) {
          @Override
          public void close() {
            flush();
          }
        };
    Channel server;
    try {
      server = Channel.open(endpoint, this, log, secrets);
    } catch (NoAnswer refused) {
      // An agent shows the answer to its handshake, and seldom what went to stderr.
      read(in, message -> undelivered(message, refused));
      throw refused;
    }
    DaemonThread.start(() -> read(in, message -> forward(message, server)));
    if (!over.join()) {
      for (Deadline farewell = Deadline.after(FAREWELL);
          !open.isEmpty() && !farewell.hasPassed(); ) {
        LockSupport.parkNanos(BEHIND_NANOS);
      }
      server.hangUp();
      return 0;
    }
    String ending = "the server " + server.ending();
    Problem why = new Problem(server.fault().map(NoAnswer::getMessage).orElse(ending));
    open.values().forEach(request -> message(request.refused(why)));
    throw why;
  }

  private void read(InputStream in, Consumer<Message> taker) {
    Problem tooLong = new Problem("the agent sent " + Message.TOO_LONG);
    try (OutputStream lines =
        new LineSplitter(
            Message.MAX_BYTES,
            line -> taker.accept(Conversation.read(line)),
            () -> new Skimmer(outline -> undelivered(outline, tooLong)),
            rest -> {})) {
      in.transferTo(lines);
    } catch (IOException closed) {
      // That is the end of the input too.
    } finally {
      over.complete(false);
    }
  }

  private void forward(Message message, Channel server) {
    while (server.isBehind()) {
      LockSupport.parkNanos(BEHIND_NANOS);
    }
    message.parts().stream()
        .filter(part -> part.isRequest() && !part.is(Message.LISTEN))
        .forEach(request -> open.put(request.id(), request));
    if (message.is(Message.CANCELLED)) {
      open.remove(message.params().get("requestId"));
    }
    var unused = server.send(message);
  }

  @Override
  public void message(Message message) {
    agent.writeBytes(message.line());
    if (message.isReply()) {
      open.remove(message.id());
    }
  }

  @Override
  public void undelivered(Message message, RuntimeException why) {
    if (message.isRequest()) {
      message(
          message.refused(new Problem(secrets.scrubAnswer(NoAnswer.problemOf(why).getMessage()))));
    }
  }

  @Override
  public Duration patience(Message request) {
    return ServerRun.patienceFor(request);
  }

  @Override
  public void remark(String text) {
    err.println("warning: " + secrets.scrubAnswer(text));
  }

  @Override
  public void ended() {
    over.complete(true);
  }
}
