package dev.mcpswap.relay.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.core.secrets.PrivateKeyLines;
import dev.mcpswap.host.Progress;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.splice.json.Json;
import java.io.IOException;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * What one relay records. Secrets are masked before they reach the disk, since only the relay knows
 * those that a wrapper gave it. src/schema/output.schema.json describes the records.
 */
public final class RelayLog implements Progress {
  private static final int MAX_MESSAGE_BYTES = 1 << 20;
  private static final int FILES_NAMED = 3;
  static final String ENDED = "ended";

  /** What a record is about. */
  public enum Kind {
    CALL,
    STDERR,
    STDOUT,
    CHANGE,
    BUILD,
    START,
    NOTE,
    ERROR;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final LogFolder folder;
  private final LogWriter writer;
  private final KnownSecrets secrets;
  private final Map<Kind, PrivateKeyLines> keys = new ConcurrentHashMap<>();
  private volatile WatchPlan.Subject subject;

  public RelayLog(LogFolder folder, WatchPlan.Subject subject, KnownSecrets secrets) {
    this.folder = folder;
    this.subject = subject;
    this.secrets = secrets;
    this.writer =
        new LogWriter(
            folder,
            lost ->
                heading(Kind.NOTE, Instant.now(), this.subject)
                    .with("text", lost + " records were dropped, so as not to slow the traffic"));
  }

  public String server() {
    return subject.server();
  }

  public void moveTo(WatchPlan.Subject next) {
    subject = next;
  }

  /**
   * A request and its end.
   *
   * @param reply empty if there was none; {@code outcome} then says why
   */
  public void call(Message request, byte[] reply, String outcome) {
    Value millis = millisSince(request.arrived());
    byte[] asked = kept(request.line());
    byte[] answered = kept(reply);
    add(
        Kind.CALL,
        asked.length + answered.length,
        () -> {
          Value answer = masked(answered);
          boolean failed =
              answer.get("error").isPresent() || answer.get("result").get("isError").is(true);
          return Value.table()
              .with("outcome", outcome.isEmpty() ? (failed ? "error" : "result") : outcome)
              .with("millis", millis)
              .with("request", masked(asked))
              .with("reply", answer);
        });
  }

  /** A line that the server printed. */
  public void output(Kind stream, byte[] line) {
    byte[] kept = kept(line);
    // Here, since a record that is dropped may be the one that opens a key.
    String shown =
        keys.computeIfAbsent(stream, any -> new PrivateKeyLines())
            .mask(new String(kept, UTF_8).stripTrailing());
    add(stream, kept.length, () -> text(shown));
  }

  public void changed(Set<String> files) {
    String some = files.stream().limit(FILES_NAMED).collect(Collectors.joining(", "));
    String more =
        files.size() > FILES_NAMED ? " and " + (files.size() - FILES_NAMED) + " more" : "";
    add(Kind.CHANGE, 0, () -> text(some + more));
  }

  /** Something that {@code began} then, by {@link System#nanoTime}, and has just ended. */
  public void timed(Kind kind, String what, long began) {
    Value millis = millisSince(began);
    add(kind, 0, () -> text(what).with("millis", millis));
  }

  /** Something that went wrong, and may have left the server running. */
  public void failed(Problem problem) {
    add(Kind.ERROR, 0, () -> fieldsOf(problem));
  }

  /** Why no server runs. {@code status} and {@code doctor} tell of it until {@link #recovered}. */
  public void brokeDown(Problem why) {
    failed(why);
    Instant now = Instant.now();
    try {
      folder.keepFailure(heading(Kind.ERROR, now, subject).mergedWith(fieldsOf(why)), now);
    } catch (IOException unwritable) {
      // The agent is told all the same.
    }
  }

  /** A server has started from the present sources. */
  public void recovered() {
    try {
      folder.dropFailures(subject);
    } catch (IOException e) {
      failed(Problem.of("cannot delete the record of the last failure", e));
    }
  }

  private Value fieldsOf(Problem problem) {
    return text(problem.getMessage())
        .with("details", Value.strings(problem.details().stream().map(secrets::scrub).toList()));
  }

  @Override
  public void note(String message) {
    add(Kind.NOTE, 0, () -> text(message));
  }

  @Override
  public void warn(String message) {
    failed(new Problem(message));
  }

  /** The steps of a build. Each is logged as it starts too, since it may never end. */
  @Override
  public <T> T during(String activity, Supplier<T> work) {
    add(Kind.BUILD, 0, () -> text(activity));
    long began = System.nanoTime();
    T result = work.get();
    timed(Kind.BUILD, ENDED, began);
    return result;
  }

  @Override
  public Optional<Boolean> confirm(String question) {
    return Optional.empty();
  }

  /** Waits a moment for what has not been written yet. */
  public void flush() {
    writer.flush();
  }

  private void add(Kind kind, int bytes, Supplier<Value> fields) {
    Instant now = Instant.now();
    WatchPlan.Subject whose = subject;
    writer.add(bytes, () -> heading(kind, now, whose).mergedWith(fields.get()));
  }

  private static Value heading(Kind kind, Instant time, WatchPlan.Subject whose) {
    return Value.table()
        .with("time", time.toString())
        .with("kind", kind.toString())
        .mergedWith(whose.toValue());
  }

  private static Value millisSince(long nanos) {
    return Value.of((System.nanoTime() - nanos) / 1_000_000);
  }

  private Value text(String text) {
    return Value.table().with("text", secrets.scrub(text));
  }

  private Value masked(byte[] message) {
    return message.length == 0
        ? Value.ABSENT
        : secrets.scrubForStorage(
            Json.parseOrAbsent(new String(message, UTF_8)).or(omitted(message)));
  }

  /** A message that was cut could show half a secret, so one that is too long is left out whole. */
  private static byte[] kept(byte[] message) {
    return message.length <= MAX_MESSAGE_BYTES
        ? message
        : Json.compact(omitted(message)).getBytes(UTF_8);
  }

  private static Value omitted(byte[] message) {
    return Value.table().with("omittedBytes", Value.of(message.length));
  }
}
