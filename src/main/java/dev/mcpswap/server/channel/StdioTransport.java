package dev.mcpswap.server.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.ServerSecrets;
import dev.mcpswap.host.process.ChildProcess;
import dev.mcpswap.host.process.OutputTail;
import dev.mcpswap.splice.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** A server as a child process, with one message on each line. */
public final class StdioTransport implements Transport {
  private static final long POLL_MILLIS = 20;
  private static final long MAX_UNREAD_BYTES = 1 << 20;

  private final OutputTail errors = new OutputTail();
  private final LineFramer frames;
  private final ChildProcess child;
  private final KnownSecrets secrets;

  public StdioTransport(Endpoint.Command command, KnownSecrets secrets) {
    this.secrets = secrets;
    this.frames = new LineFramer(secrets);
    ServerSecrets.remember(command.words(), command.host(), secrets);
    this.child = ChildProcess.start(command.words(), command.host(), frames, errors);
  }

  @Override
  public Value exchange(Value request, Deadline deadline) {
    send(request);
    String method = JsonRpc.method(request);
    while (!deadline.hasPassed()) {
      boolean over = frames.hasEnded();
      Optional<Value> message = frames.next(over ? 0 : POLL_MILLIS);
      if (message.isPresent()) {
        if (JsonRpc.answers(message.get(), request)) {
          return message.get();
        }
        JsonRpc.replyTo(message.get()).ifPresent(this::send);
      } else if (over) {
        OptionalInt exit = child.awaitExit(500);
        throw new NoAnswer(
            NoAnswer.Cause.EXITED,
            "the server "
                + (exit.isPresent() ? "exited with status " + exit.getAsInt() : "closed its output")
                + " before it answered "
                + method);
      } else if (child.awaitExit(0).isPresent()) {
        // Something that it left behind may hold the pipe open; its last words may still be in it.
        child.close();
        frames.close();
      }
    }
    throw NoAnswer.within(deadline, method);
  }

  @Override
  public void notify(Value notification, Deadline deadline) {
    send(notification);
  }

  @Override
  public List<String> strayOutput() {
    return frames.stray().excerpt(secrets);
  }

  @Override
  public List<String> log() {
    List<String> log = new ArrayList<>();
    strayOutput().forEach(line -> log.add("stdout: " + line));
    log.addAll(errors.excerpt(secrets));
    return log;
  }

  @Override
  public void close() {
    frames.ignoreTheRest();
    child.close();
  }

  private void send(Value message) {
    if (child.unreadBytes() > MAX_UNREAD_BYTES) {
      throw new Problem("the server keeps sending requests, and does not read the replies");
    }
    child.send((Json.compact(message) + "\n").getBytes(UTF_8));
  }
}
