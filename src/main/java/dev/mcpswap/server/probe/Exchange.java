package dev.mcpswap.server.probe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.process.OutputTail;
import dev.mcpswap.server.channel.Channel;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.http.HttpLookout;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.server.message.NoAnswer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request at a time over a channel, read as strictly as an agent reads it. */
final class Exchange implements Channel.Listener, AutoCloseable {

  /** Few servers on stdio take as long, and the others are spared the look at their ports. */
  private static final Duration SILENCE = Duration.ofSeconds(10);

  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(3);

  private record Pending(Message request, CompletableFuture<Message> reply) {}

  private final Client client;
  private final KnownSecrets secrets;
  private final OutputTail errors = new OutputTail();
  private final OutputTail stray = new OutputTail();
  private final List<String> remarks = new CopyOnWriteArrayList<>();

  /** The server may speak before its channel has been handed out. */
  private final CompletableFuture<Channel> channel = new CompletableFuture<>();

  /** Done once the server has ended, or has made a fault after which no reply counts. */
  private final CompletableFuture<Void> over = new CompletableFuture<>();

  private volatile @Nullable Pending pending;
  private volatile @Nullable RuntimeException fault;
  private volatile boolean closing;
  private @Nullable Host onStdio;

  Exchange(Client client, KnownSecrets secrets) {
    this.client = client;
    this.secrets = secrets;
  }

  Client client() {
    return client;
  }

  void open(Endpoint endpoint) {
    onStdio = endpoint instanceof Endpoint.Command command ? command.host() : null;
    channel.complete(Channel.open(endpoint, this, errors, secrets));
  }

  /** Sends a request, and returns the reply to it. */
  Value ask(Message request, Deadline deadline) {
    CompletableFuture<Message> reply = new CompletableFuture<>();
    pending = new Pending(request, reply);
    var unused = channel.join().send(request);
    CompletableFuture<Object> outcome = CompletableFuture.anyOf(reply, over);
    if (onStdio != null && request.is(Message.INITIALIZE)) {
      lookForHttp(outcome, request, onStdio, deadline);
    }
    await(outcome, request, deadline);
    // Its last words may still be in the pipe, and the reply among them.
    String ending = reply.isDone() || fault != null ? "" : channel.join().ending();
    if (reply.isDone()) {
      return reply.join().json();
    }
    String exit = "the server " + ending + " before it answered " + request.method();
    throw fault != null
        ? fault
        : channel.join().fault().orElse(new NoAnswer(NoAnswer.Cause.EXITED, exit));
  }

  /** Waits for {@code outcome}, and throws if the process turns out to answer over HTTP instead. */
  private void lookForHttp(
      CompletableFuture<Object> outcome, Message initialize, Host host, Deadline deadline) {
    long pause = Math.min(SILENCE.toMillis(), deadline.remainingMillis() * 2 / 3);
    while (pause < deadline.remainingMillis()
        && outcome
            .handle((result, failure) -> false)
            .completeOnTimeout(true, pause, TimeUnit.MILLISECONDS)
            .join()) {
      if (HttpLookout.isAnsweredBy(channel.join().processes(), initialize, host)
          && !outcome.isDone()) {
        throw new NoAnswer(
            NoAnswer.Cause.LISTENS, "the server listens for HTTP, and does not answer on stdio");
      }
      pause = BETWEEN_LOOKS.toMillis();
    }
  }

  /** Sends a notification. If that fails, the next request does. */
  void tell(Message notification, Deadline deadline) {
    await(channel.join().send(notification), notification, deadline);
  }

  private static void await(Future<?> outcome, Message sent, Deadline deadline) {
    try {
      outcome.get(deadline.remainingMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw (RuntimeException) requireNonNull(e.getCause());
    } catch (TimeoutException e) {
      throw NoAnswer.within(deadline, sent.method());
    } catch (InterruptedException e) {
      throw Problem.interrupted(e);
    }
  }

  /** Whether the server has answered over HTTP. */
  boolean speaksHttp() {
    return channel.join().speaksHttp();
  }

  /** What the server's author should know of how it is reached, safe to show. */
  List<String> remarks() {
    return remarks.stream().distinct().map(secrets::scrubAnswer).toList();
  }

  /** The lines that the server printed among its messages. Complete after {@link #close}. */
  List<String> strayOutput() {
    return stray.excerpt(secrets);
  }

  /** The end of the server's log, safe to show. Complete after {@link #close}. */
  List<String> log() {
    return Stream.concat(
            strayOutput().stream().map(line -> "stdout: " + line), errors.excerpt(secrets).stream())
        .toList();
  }

  @Override
  public void close() {
    // The server may say what it likes while it shuts down.
    closing = true;
    if (channel.isDone()) {
      channel.join().close();
    }
  }

  @Override
  public void message(Message message) {
    Pending open = pending;
    if (closing || fault != null) {
      return;
    } else if (!message.isOfTheProtocol()) {
      message.unreadableReply().ifPresentOrElse(this::fail, () -> strayLine(message));
    } else if (open != null && message.answers(open.request())) {
      open.reply().complete(message);
    } else if (message.isRequest() && channel.join().isBehind()) {
      fail(new Problem("the server keeps sending requests, and does not read the replies"));
    } else if (message.isRequest()) {
      Runnable declined =
          () ->
              remark(
                  "the server asked for "
                      + message.method()
                      + ", which only an agent can give, so that was declined");
      var unused = channel.join().send(client.reply(message, declined));
    }
  }

  @Override
  public void remark(String text) {
    remarks.add(text);
  }

  @Override
  public void unfinished(byte[] rest) {
    stray.write(rest, 0, rest.length);
  }

  @Override
  public void undelivered(Message message, RuntimeException why) {
    Pending open = pending;
    if (open != null && message.isRequest()) {
      open.reply().completeExceptionally(why);
    } else {
      fail(why);
    }
  }

  @Override
  public void tooLong() {
    fail(new Problem("the server sent " + Message.TOO_LONG));
  }

  @Override
  public void ended() {
    over.complete(null);
  }

  /** Junk before a reply loses that reply. A log line that quotes a request is only stray. */
  private void strayLine(Message line) {
    String text = line.text();
    int brace = text.strip().startsWith("{") ? -1 : text.indexOf("{\"");
    Message rest = brace < 0 ? line : Message.read(text.substring(brace).getBytes(UTF_8));
    if (rest.isOfTheProtocol() && rest.method().isEmpty()) {
      String junk = OutputTail.excerpt(text.substring(0, brace), secrets);
      String where = "on stdout with no line end before a message, which agents cannot read";
      fail(new Problem("the server printed \"" + junk + "\" " + where + "; log to stderr instead"));
    } else if (!text.isBlank()) {
      stray.write(line.line(), 0, line.line().length);
    }
  }

  private void fail(RuntimeException why) {
    fault = why;
    over.complete(null);
  }
}
