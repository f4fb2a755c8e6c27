package dev.mcpswap.relay;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.relay.log.RelayLog;
import dev.mcpswap.relay.session.Conversation;
import dev.mcpswap.relay.session.ServerRun;
import dev.mcpswap.relay.session.SessionRestore;
import dev.mcpswap.server.channel.Endpoint;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The server that gets new requests, and the earlier ones that are still finishing their calls or
 * cleaning up.
 */
final class Servers {

  private static final Duration LONGEST_CALL = Duration.ofHours(1);
  private static final Duration LONGEST_LOADING = Duration.ofSeconds(10);
  private static final long POLL_NANOS = 5_000_000;
  private static final String PORT_TAKEN = "(?i).*(EADDRINUSE|address (is )?already in use).*";

  /** How a server says that another copy of it is running. */
  private static final String CONFLICT =
      "(?is).*(lock|in use|already|exists|EEXIST|busy|\\bport\\b|\\bbind|running|another).*";

  private final Conversation conversation;
  private final SessionRestore restore;
  private final OwnWatcher ownWatcher = new OwnWatcher();
  private final List<ServerRun> leaving = new CopyOnWriteArrayList<>();
  private volatile @Nullable ServerRun current;
  private volatile boolean hungUp;

  /**
   * Whether the last server ran on after the end of its input. The next is then expected to do so
   * too, and is signalled as soon as it keeps a new one waiting. Any failure ends that expectation.
   */
  private volatile boolean needsSignal;

  private volatile boolean newOneWaits;

  private Problem lastCrash = new Problem("the server is not running");
  private boolean lateToolsSought;
  private int starts;

  Servers(Conversation conversation, SessionRestore restore) {
    this.conversation = conversation;
    this.restore = restore;
  }

  /**
   * The server for new requests, if one runs. If it has crashed, its open calls are answered first.
   */
  Optional<ServerRun> current() {
    ServerRun running = current;
    if (running != null && running.hasEnded() && !hungUp) {
      lastCrash = running.crash("", restore.secrets());
      current = null;
      restore.log().brokeDown(lastCrash);
      conversation.serverIsGone(running, lastCrash);
    }
    return Optional.ofNullable(current);
  }

  /** Looks for what a running server does not tell by itself. */
  void inspect() {
    current()
        .ifPresent(
            running -> {
              restore.followRestarts(running);
              if (!conversation.openOn(running).isEmpty()) {
                ownWatcher.check(running);
              } else if (!lateToolsSought) {
                lateToolsSought = restore.lookForLateTools(running);
              }
            });
  }

  /** For when the agent has left. Any thread may call it. */
  void hangUp() {
    hungUp = true;
    Optional.ofNullable(current).ifPresent(ServerRun::hangUp);
    leaving.forEach(ServerRun::hangUp);
  }

  Problem whyNone() {
    return lastCrash;
  }

  boolean hasEverStarted() {
    return starts > 0;
  }

  /** Gives the server no more requests, and has it end once it has answered those that it has. */
  void retire() {
    current()
        .ifPresent(
            old -> {
              current = null;
              leaving.add(old);
              DaemonThread.start(() -> seeOff(old));
            });
  }

  boolean areAllGone() {
    return leaving.isEmpty();
  }

  /**
   * Starts a server, beside any earlier one that is still in a call. Returns false if it could not
   * run beside that.
   *
   * @throws Problem if it does not get ready
   */
  boolean start(Code.Ready ready, Duration limit, BooleanSupplier giveUp) {
    retire();
    // One that has no call left may still hold a port or a lock, and will not for long.
    newOneWaits = true;
    restore
        .waiting()
        .until(
            "stopping the old server",
            Deadline.after(limit),
            () -> leaving.stream().allMatch(this::isInACall));
    newOneWaits = false;
    boolean beside = !leaving.isEmpty();
    long began = System.nanoTime();
    List<String> words =
        ready.endpoint() instanceof Endpoint.Url url
            ? List.of(url.url())
            : ready.endpoint().process().orElseThrow().words();
    restore.secrets().rememberWords(words);
    ServerRun next = new ServerRun(++starts, conversation);
    next.whenLoaded(LONGEST_LOADING, ready.lock()::close);
    next.start(ready.endpoint(), restore.secrets());
    try {
      prepare(next, limit, giveUp);
      if (beside
          && next.lastWords(restore.secrets()).stream()
              .anyMatch(line -> Regex.matches(line, PORT_TAKEN))) {
        throw new Problem("the server's port is taken");
      }
    } catch (RuntimeException | OutOfMemoryError unready) {
      needsSignal = false;
      next.stop(() -> true);
      conversation.serverIsGone(next, cutOff());
      List<String> said = next.lastWords(restore.secrets());
      if (beside && (said.isEmpty() || Regex.matches(String.join("\n", said), CONFLICT))) {
        return false;
      }
      throw unready;
    }
    current = next;
    lateToolsSought = false;
    String shown = Shell.join(Redactor.maskWords(words));
    String what =
        ready.endpoint() instanceof Endpoint.Url
            ? "relaying to " + shown
            : starts == 1 ? "started " + shown : "restarted the server";
    restore.log().timed(RelayLog.Kind.START, what, began);
    return true;
  }

  private boolean isInACall(ServerRun server) {
    return conversation.openOn(server).stream()
        .anyMatch(request -> !Conversation.onlyAsks(request));
  }

  private void seeOff(ServerRun old) {
    Deadline limit = Deadline.after(LONGEST_CALL);
    OwnWatcher watcher = new OwnWatcher();
    while (!conversation.openOn(old).isEmpty() && !old.hasEnded() && !limit.hasPassed()) {
      LockSupport.parkNanos(POLL_NANOS);
      watcher.check(old);
    }
    Problem why = old.hasEnded() ? old.crash("", restore.secrets()) : cutOff();
    // One that has stopped reading cannot see the end of its input.
    boolean isDeaf = old.isBehind();
    needsSignal = !old.stop(() -> isDeaf || (needsSignal && newOneWaits)) && !isDeaf;
    conversation.serverIsGone(old, why);
    leaving.remove(old);
    conversation.changed();
  }

  private static Problem cutOff() {
    return new Problem(
        "the server was restarted with new code before it answered. The request was not sent"
            + " again, since it may have had effects");
  }

  private void prepare(ServerRun next, Duration limit, BooleanSupplier giveUp) {
    BooleanSupplier over =
        () -> {
          ownWatcher.check(next);
          return giveUp.getAsBoolean();
        };
    if (restore.to(next, Deadline.after(limit), over)) {
      return;
    }
    String hint =
        restore.session().isModern()
            ? ". If it speaks only the older protocol, reconnect the server"
            : "";
    if (next.hasEnded()) {
      throw next.crash(" as it started" + hint, restore.secrets());
    }
    throw new Problem(
        "the server did not answer the handshake" + hint, next.lastWords(restore.secrets()));
  }
}
