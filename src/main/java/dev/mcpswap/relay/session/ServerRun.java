package dev.mcpswap.relay.session;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.process.Grace;
import dev.mcpswap.host.process.OutputTail;
import dev.mcpswap.server.channel.Channel;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.message.LineSplitter;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.server.message.NoAnswer;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run of the watched server. */
public final class ServerRun implements Channel.Listener {
  private static final int MAX_STDERR_LINE_BYTES = 64 << 10;

  /** Far above any agent's. Agents count in numbers, so some servers get a text as an id wrong. */
  private static final long FIRST_OWN_ID = 2_000_000_000;

  /** Long enough for a development server to restart. */
  private static final Duration CALL_PATIENCE = Duration.ofSeconds(10);

  /** The last answers can stand in for a handshake or a list, and agents wait less for those. */
  private static final Duration QUESTION_PATIENCE = Duration.ofSeconds(2);

  private static final Duration BETWEEN_LISTS = Duration.ofSeconds(5);

  /** What a server needs of the relay. */
  interface Owner {
    void message(ServerRun from, Message message);

    /** Over HTTP, {@code request} of the agent's has got no reply. */
    void undelivered(ServerRun from, Message request, Problem why);

    void remark(String text);

    /** A line of its standard error; it may lack its line end. */
    void stderr(byte[] line);

    /** It has ended, or answered the relay. */
    void changed();
  }

  private final int number;
  private final Owner owner;
  private final OutputTail errors = new OutputTail();
  private final Map<Value, CompletableFuture<Message>> asked = new ConcurrentHashMap<>();

  /** The server may speak before its channel has been handed out. */
  private final CompletableFuture<Channel> channel = new CompletableFuture<>();

  /** When it first said something or ended, by {@link System#nanoTime}. */
  private final CompletableFuture<Long> loaded = new CompletableFuture<>();

  private final AtomicReference<Value> reopened = new AtomicReference<>(Value.ABSENT);
  private Deadline nextList = Deadline.after(BETWEEN_LISTS);
  private long nextId = FIRST_OWN_ID;
  private volatile boolean ended;
  private volatile @Nullable String cause;
  private volatile boolean stopped;

  /** Takes the count of this run, from 1. */
  public ServerRun(int number, Owner owner) {
    this.number = number;
    this.owner = owner;
  }

  public void start(Endpoint endpoint, KnownSecrets secrets) {
    Supplier<OutputStream> tooLong =
        () -> {
          stderr("(a line of over 64 KiB was left out)\n".getBytes(UTF_8));
          return OutputStream.nullOutputStream();
        };
    OutputStream err = new LineSplitter(MAX_STDERR_LINE_BYTES, this::stderr, tooLong, this::stderr);
    try {
      channel.complete(Channel.open(endpoint, this, err, secrets));
    } catch (NoAnswer refused) {
      throw NoAnswer.problemOf(refused);
    }
  }

  /** Runs {@code action} once the server has read its code, as far as that can be told. */
  public void whenLoaded(Duration atTheLatest, Runnable action) {
    var unused =
        loaded
            .copy()
            .completeOnTimeout(0L, atTheLatest.toMillis(), TimeUnit.MILLISECONDS)
            .thenRun(action);
  }

  /** How long ago it first said something. */
  Duration age() {
    return Duration.ofNanos(System.nanoTime() - loaded.getNow(System.nanoTime()));
  }

  int number() {
    return number;
  }

  void send(Message message) {
    var unused = channel.join().send(message);
  }

  /** Sends a request of the relay's own, whose reply the agent never sees. */
  CompletableFuture<Message> ask(String method, Value params) {
    Value id = Value.of(nextId++);
    CompletableFuture<Message> reply = new CompletableFuture<>();
    asked.put(id, reply);
    send(Message.request(id, method, params));
    return reply;
  }

  /** Its last handshake, if it has restarted by itself since this was last asked; else absent. */
  Value takeReopening() {
    return requireNonNull(reopened.getAndSet(Value.ABSENT));
  }

  /** Whether it is time to ask for the lists, since it has no way to say that they have changed. */
  boolean isDueToBeListed() {
    boolean isDue = nextList.hasPassed() && asked.isEmpty() && channel.join().mayChangeUnheard();
    nextList = isDue ? Deadline.after(BETWEEN_LISTS) : nextList;
    return isDue;
  }

  /** Whether it has yet to read so much that it should be given no more. */
  public boolean isBehind() {
    return channel.join().isBehind();
  }

  public Stream<ProcessHandle> processes() {
    return channel.join().processes();
  }

  public boolean hasEnded() {
    return ended;
  }

  boolean isStopped() {
    return stopped;
  }

  /** Closes its input as an agent would, and gives it a moment to finish by itself. */
  public void hangUp() {
    channel.join().hangUp();
  }

  /**
   * Ends it, with all that it started. What it had printed until then is still passed on. Returns
   * whether the end of its input was enough.
   */
  public boolean stop(BooleanSupplier cannotWait) {
    boolean byItself = channel.join().close(Grace.REPLACED, cannotWait);
    stopped = true;
    return byItself;
  }

  /** Stops what is left of a server that has ended, and says how it did, and {@code when}. */
  public Problem crash(String when, KnownSecrets secrets) {
    String how = "the server " + requireNonNullElse(cause, channel.join().ending()) + when;
    stopped = true;
    return new Problem(
        channel.join().fault().map(NoAnswer::getMessage).orElse(how), lastWords(secrets));
  }

  public List<String> lastWords(KnownSecrets secrets) {
    return errors.excerpt(secrets);
  }

  /** For an end that its channel does not show. */
  public void endedBy(String how) {
    cause = how;
    ended();
  }

  @Override
  public void message(Message line) {
    for (Message message : Unreadable.fromServer(line)) {
      if (message.isOfTheProtocol()) {
        loaded.complete(System.nanoTime());
      }
      CompletableFuture<Message> waiting = message.isReply() ? asked.remove(message.id()) : null;
      if (waiting == null) {
        owner.message(this, message);
      } else {
        waiting.complete(message);
        owner.changed();
      }
    }
  }

  @Override
  public void undelivered(Message message, RuntimeException why) {
    Problem problem = NoAnswer.problemOf(why);
    CompletableFuture<Message> waiting = message.isRequest() ? asked.remove(message.id()) : null;
    if (waiting != null) {
      waiting.complete(message.refused(problem));
      owner.changed();
    } else if (message.isRequest()) {
      owner.undelivered(this, message, problem);
    }
  }

  @Override
  public Duration patience(Message request) {
    return patienceFor(request);
  }

  /** How long a request of the agent's waits for an HTTP server that is down. */
  public static Duration patienceFor(Message request) {
    return Conversation.onlyAsks(request) ? QUESTION_PATIENCE : CALL_PATIENCE;
  }

  @Override
  public void reopened(Value result) {
    reopened.set(result);
    owner.changed();
  }

  @Override
  public void remark(String text) {
    owner.remark(text);
  }

  @Override
  public void ended() {
    ended = true;
    loaded.complete(System.nanoTime());
    owner.changed();
  }

  private void stderr(byte[] line) {
    if (line.length > 0) {
      errors.write(line, 0, line.length);
      owner.stderr(line);
    }
  }
}
