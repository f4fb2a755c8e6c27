package dev.mcpswap.relay;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import dev.mcpswap.relay.log.RelayLog;
import dev.mcpswap.relay.session.Conversation;
import dev.mcpswap.relay.session.ServerRun;
import dev.mcpswap.relay.session.SessionRestore;
import dev.mcpswap.server.channel.Endpoint;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The one server that runs at a time: its start, its end and its crash. */
final class CurrentServer {
  /** How long the calls that are under way may take before their server is replaced. */
  private static final Duration DRAIN_LIMIT = Duration.ofSeconds(3);

  private final Host host;
  private final Conversation conversation;
  private final SessionRestore restore;
  private volatile @Nullable ServerRun server;
  private volatile boolean hungUp;
  private Problem lastCrash = new Problem("the server is not running");
  private int starts;

  CurrentServer(Host host, Conversation conversation, SessionRestore restore) {
    this.host = host;
    this.conversation = conversation;
    this.restore = restore;
  }

  /** The server, if one runs. If it has crashed, its open calls are answered first. */
  Optional<ServerRun> get() {
    ServerRun running = server;
    if (running != null && running.hasEnded() && !hungUp) {
      lastCrash = running.crash(restore.secrets());
      server = null;
      restore.log().warn(lastCrash.getMessage());
      conversation.serverIsGone(lastCrash);
    }
    return Optional.ofNullable(server);
  }

  /** For when the agent has left. This alone is called from another thread than the main one. */
  void hangUp() {
    hungUp = true;
    Optional.ofNullable(server).ifPresent(ServerRun::hangUp);
  }

  Problem whyNone() {
    return lastCrash;
  }

  boolean hasEverStarted() {
    return starts > 0;
  }

  /**
   * Ends the old server first, since it may hold a port or a lock that the new one needs.
   *
   * @throws Problem if the new one does not get ready; none runs then
   */
  void replace(List<String> command, Duration limit, BooleanSupplier giveUp) {
    retire();
    long began = System.nanoTime();
    restore.secrets().rememberWords(command);

    ServerRun next = new ServerRun(++starts, conversation);
    next.start(new Endpoint.Command(command, host), restore.secrets());
    try {
      prepare(next, limit, giveUp);
    } catch (Problem unready) {
      next.stop();
      conversation.serverIsGone(unready);
      throw unready;
    }
    server = next;
    String what =
        starts == 1 ? "started " + Shell.join(Redactor.maskWords(command)) : "restarted the server";
    restore.log().timed(RelayLog.Kind.START, what, began);
  }

  /** Windows lets no build replace a program or a jar that is running. */
  void makeWayForBuild() {
    if (host.os() == Os.WINDOWS) {
      retire();
    }
  }

  private void retire() {
    BooleanSupplier drained = () -> get().isEmpty() || conversation.isIdle();
    restore.waiting().until("waiting for earlier calls", Deadline.after(DRAIN_LIMIT), drained);
    get().ifPresent(ServerRun::stop);
    server = null;
    conversation.serverIsGone(
        new Problem(
            "the server was restarted with new code before it answered. The request was not sent"
                + " again, since it may have had effects"));
  }

  private void prepare(ServerRun next, Duration limit, BooleanSupplier giveUp) {
    if (restore.to(next, Deadline.after(limit), giveUp)) {
      return;
    }
    String hint =
        restore.session().isModern()
            ? ". If it speaks only the older protocol, reconnect the server"
            : "";
    if (next.hasEnded()) {
      Problem crash = next.crash(restore.secrets());
      throw new Problem(crash.getMessage() + " as it started" + hint, crash.details());
    }
    throw new Problem(
        "the server did not answer the handshake" + hint, next.lastWords(restore.secrets()));
  }
}
