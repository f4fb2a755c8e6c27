package dev.mcpswap.relay.session;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.process.OutputTail;
import dev.mcpswap.relay.log.RelayLog;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.server.probe.Prober;
import dev.mcpswap.splice.json.Json;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Brings a new server to where the agent believes it to be, and tells the agent what is new. */
public record SessionRestore(
    Session session,
    ListCache lists,
    AgentOutput agent,
    KeepAlive waiting,
    RelayLog log,
    KnownSecrets secrets) {
  private static final Duration SETTING_LIMIT = Duration.ofSeconds(5);

  private static final Duration LIST_AGAIN = Duration.ofMillis(50);

  /**
   * Returns false if the server has ended, or was given up, before it was ready.
   *
   * @throws Problem if it refuses the agent's opening
   */
  public boolean to(ServerRun server, Deadline deadline, BooleanSupplier giveUp) {
    Message opening = session.opening().orElse(null);
    if (opening == null) {
      return true;
    }
    Value params = session.isModern() ? session.signed(Value.ABSENT) : opening.params();
    Message reply =
        await(server.ask(opening.method(), params), server, deadline, giveUp).orElse(null);
    if (reply == null) {
      return false;
    }
    if (!(reply.result() instanceof Value.Table)) {
      String error = Json.compact(reply.json().get("error").or(reply.json()));
      throw new Problem(
          "the new server refuses "
              + opening.method()
              + ", so it may speak another protocol generation than this connection; reconnect the"
              + " server",
          List.of(OutputTail.excerpt(error, secrets)));
    }
    if (!session.isModern()) {
      server.send(Message.notification(Message.INITIALIZED, Value.ABSENT));
    }
    session.listens().forEach(server::send);
    afterHandshake(server, reply.result());
    return !server.hasEnded();
  }

  /** Keeps up with an HTTP server that restarts or reloads by itself. */
  public void followRestarts(ServerRun server) {
    Value handshake = server.takeReopening();
    if (handshake.isPresent()) {
      log.note("opened a new session, since the server had restarted or was down");
      afterHandshake(server, handshake);
    } else if (server.isDueToBeListed()) {
      for (ListCache.Page page : lists.known()) {
        // Nothing waits for these, since the server may be down.
        var unused =
            server
                .ask(page.method(), session.signed(page.params()))
                .thenAccept(
                    reply -> {
                      if (reply.result().isPresent() && lists.differs(page, reply)) {
                        lists.learn(page, reply);
                        announce(page.kind());
                      }
                    });
      }
    }
  }

  private void afterHandshake(ServerRun server, Value result) {
    List<String> news = session.reopened(result);
    if (!news.isEmpty()) {
      String what = String.join(" and ", news);
      log.warn("the server has " + what + "; reconnect it for the agent to see that");
    }
    Deadline brief = Deadline.after(SETTING_LIMIT);
    for (Message setting : session.settings()) {
      await(server.ask(setting.method(), setting.params()), server, brief, () -> false);
    }
    announceChanges(server, brief);
  }

  /**
   * Waits for the tool that {@code call} names, if a server that has just started may still
   * register it.
   */
  public void awaitTool(ServerRun server, Message call) {
    String tool = call.params().get("name").string().orElse("");
    while (call.is("tools/call")
        && server.age().compareTo(Prober.LATE_TOOLS) < 0
        && !server.hasEnded()
        && (session.addsTools() || lists.everOffered(tool))
        && !lists.tools().contains(tool)) {
      announceChanges(server, Deadline.after(SETTING_LIMIT));
      waiting.until(
          "waiting for the tool", Deadline.after(LIST_AGAIN), () -> lists.tools().contains(tool));
    }
  }

  /**
   * Lists again, once a server that seems to lack tools has had the time to register them without
   * saying so. Returns false until then.
   */
  public boolean lookForLateTools(ServerRun server) {
    if (session.opening().isEmpty() || server.age().compareTo(Prober.LATE_TOOLS) < 0) {
      return false;
    }
    if (lists.lacksTools()) {
      announceChanges(server, Deadline.after(SETTING_LIMIT));
    }
    return true;
  }

  private void announceChanges(ServerRun server, Deadline deadline) {
    Map<ListCache.Page, CompletableFuture<Message>> asked = new LinkedHashMap<>();
    for (ListCache.Page page : lists.pages()) {
      if (session.lacks(page.kind())) {
        Value empty = Value.table().with("result", ListCache.empty(page, session.isModern()));
        asked.put(page, CompletableFuture.completedFuture(Message.of(empty)));
      } else if (session.isPromised(page.kind())) {
        asked.put(page, server.ask(page.method(), session.signed(page.params())));
      }
    }
    Set<String> changed = new LinkedHashSet<>();
    asked.forEach(
        (page, pending) -> {
          Optional<Message> reply =
              await(pending, server, deadline, () -> false).filter(got -> got.result().isPresent());
          if (reply.map(got -> lists.learn(page, got)).orElse(!server.hasEnded())) {
            changed.add(page.kind());
          }
          if (reply.isEmpty() && page.cursor().isPresent()) {
            lists.forget(page);
          }
        });
    changed.forEach(this::announce);
  }

  private void announce(String kind) {
    for (Message announcement : session.announcements(kind)) {
      agent.send(announcement);
      log.note("told the agent to list the " + kind + " again");
    }
  }

  private Optional<Message> await(
      CompletableFuture<Message> reply,
      ServerRun server,
      Deadline deadline,
      BooleanSupplier giveUp) {
    BooleanSupplier over = () -> reply.isDone() || server.hasEnded() || giveUp.getAsBoolean();
    waiting.until("starting the server", deadline, over);
    return reply.isDone() ? Optional.of(reply.join()) : Optional.empty();
  }
}
