package dev.mcpswap.relay.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.process.ChildProcess;
import dev.mcpswap.host.process.OutputTail;
import dev.mcpswap.server.channel.LineSplitter;
import dev.mcpswap.server.channel.Message;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One run of the watched server. */
public final class ServerRun {
  public static final int MAX_MESSAGE_BYTES = 64 << 20;
  public static final String TOO_LONG =
      "a message of over 64 MiB, which the relay does not pass on";

  private static final int MAX_UNREAD_BYTES = 1 << 20;
  private static final int MAX_STDERR_LINE_BYTES = 64 << 10;

  /** Far above any agent's. Agents count in numbers, so some servers get a text as an id wrong. */
  private static final long FIRST_OWN_ID = 2_000_000_000;

  /** What a server needs of the relay. */
  interface Listener {
    void message(ServerRun from, Message message);

    /** A line of its standard error; it may lack its line end. */
    void stderr(byte[] line);

    /** It has ended, or answered the relay. */
    void changed();
  }

  private final int number;
  private final Listener listener;
  private final OutputTail errors = new OutputTail();
  private final Map<Value, CompletableFuture<Message>> asked = new ConcurrentHashMap<>();
  private final CompletableFuture<ChildProcess> child = new CompletableFuture<>();
  private long nextId = FIRST_OWN_ID;
  private volatile @Nullable String ending;
  private volatile boolean stopped;

  /** Takes the count of this run, from 1. */
  public ServerRun(int number, Listener listener) {
    this.number = number;
    this.listener = listener;
  }

  public void start(List<String> command, Host host) {
    OutputStream out =
        new LineSplitter(
            MAX_MESSAGE_BYTES,
            line -> received(Message.read(line)),
            () -> end("sent " + TOO_LONG),
            rest -> end("closed its output"));
    OutputStream err =
        new LineSplitter(
            MAX_STDERR_LINE_BYTES,
            this::stderr,
            () -> stderr("(a line of over 64 KiB was left out)\n".getBytes(UTF_8)),
            this::stderr);
    child.complete(ChildProcess.start(command, host, out, err));
    child.join().onExit(() -> end("exited"));
  }

  int number() {
    return number;
  }

  void send(Message message) {
    child.join().send(message.line());
  }

  /** Sends a request of the relay's own, whose reply the agent never sees. */
  CompletableFuture<Message> ask(String method, Value params) {
    Value id = Value.of(nextId++);
    CompletableFuture<Message> reply = new CompletableFuture<>();
    asked.put(id, reply);
    send(Message.request(id, method, params));
    return reply;
  }

  /** Whether it has yet to read so much that it should be given no more. */
  public boolean isBehind() {
    return child.join().unreadBytes() > MAX_UNREAD_BYTES;
  }

  public boolean hasEnded() {
    return ending != null;
  }

  boolean isStopped() {
    return stopped;
  }

  /** Closes its input as an agent would, and gives it a moment to finish by itself. */
  public void hangUp() {
    child.join().closeInput();
    child.join().awaitExit(50);
  }

  /** Ends it, with all that it started. What it had printed until then is still passed on. */
  public void stop() {
    child.join().closeInAHurry();
    stopped = true;
  }

  /** Stops what is left of a server that has ended, and says how it did. */
  public Problem crash(KnownSecrets secrets) {
    String how = String.valueOf(ending);
    OptionalInt status = child.join().awaitExit(100);
    stop();
    return new Problem(
        "the server " + (status.isPresent() ? "exited with status " + status.getAsInt() : how),
        lastWords(secrets));
  }

  public List<String> lastWords(KnownSecrets secrets) {
    return errors.excerpt(secrets);
  }

  private void received(Message message) {
    CompletableFuture<Message> waiting = message.isReply() ? asked.remove(message.id()) : null;
    if (waiting == null) {
      listener.message(this, message);
    } else {
      waiting.complete(message);
      listener.changed();
    }
  }

  private void stderr(byte[] line) {
    if (line.length > 0) {
      errors.write(line, 0, line.length);
      listener.stderr(line);
    }
  }

  private synchronized void end(String how) {
    ending = ending == null ? how : ending;
    listener.changed();
  }
}
