package dev.mcpswap.relay.session;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.relay.log.RelayLog;
import dev.mcpswap.server.message.Message;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Carries messages between the agent and the servers that run, so that each request gets exactly
 * one answer. It decides nothing about when a server runs.
 */
public final class Conversation implements ServerRun.Owner {
  /** A build that ends within this time is worth the wait, even for a list. */
  private static final long QUICK_BUILD_NANOS = 500_000_000;

  private final AgentOutput agent;
  private final Inbox inbox;
  private final RelayLog log;
  private final OutputStream stderr;
  private final Session session;
  private final ListCache lists;
  private final LastAnswers lastAnswers;
  private final KnownSecrets secrets;
  private final Set<String> remarks = ConcurrentHashMap.newKeySet();
  private final OpenCalls calls = new OpenCalls();
  private final ServerRequests serverRequests = new ServerRequests();
  private volatile Runnable beforeReply = () -> {};

  public Conversation(
      SessionRestore restore, Inbox inbox, LastAnswers lastAnswers, OutputStream stderr) {
    this.agent = restore.agent();
    this.log = restore.log();
    this.session = restore.session();
    this.lists = restore.lists();
    this.secrets = restore.secrets();
    this.inbox = inbox;
    this.lastAnswers = lastAnswers;
    this.stderr = stderr;
  }

  /** Whether {@code request} only asks what the server is and has, and runs none of its tools. */
  public static boolean onlyAsks(Message request) {
    return request.isOpening() || ListCache.Page.askedBy(request).isPresent();
  }

  public static Message read(byte[] line) {
    return Unreadable.fromAgent(Message.read(line));
  }

  /** Has {@code action} run whenever a server has answered, before the agent knows of that. */
  public void beforeEachReply(Runnable action) {
    beforeReply = action;
  }

  /**
   * Deals with a message of the agent's that must not wait behind a build, and says whether it was
   * one. Never blocks, so that its thread is free to see the agent leave.
   */
  public boolean tookAtOnce(Message message) {
    if (message.isReply()) {
      serverRequests.answer(message);
      return true;
    }
    if (!message.is(Message.CANCELLED)) {
      return false;
    }
    boolean found = inbox.cancel(message.params().get("requestId")) || cancel(message);
    if (found) {
      inbox.wake();
    }
    return found;
  }

  /** Takes the outline of a message of the agent's that was too long to be passed on. */
  public void tooLong(Message outline) {
    Problem why =
        new Problem("the agent sent " + Message.TOO_LONG + ", which the relay does not pass on");
    log.failed(why);
    if (outline.isRequest()) {
      reply(outline, outline.refused(why));
    } else {
      serverRequests.answer(outline.refused(why));
    }
  }

  /** Hands a message of the agent's to the server. */
  public void forward(Message message, ServerRun server) {
    if (message.is(Message.LISTEN)) {
      agent.send(session.listen(message));
      server.send(message);
    } else if (message.isRequest() || message.isBatch()) {
      calls.send(message, server);
    } else if (!(message.is(Message.CANCELLED) && cancel(message))) {
      server.send(message);
    }
  }

  /** Answers in the server's place, and keeps the agent connected wherever that can be done. */
  public void answerInstead(Message message, Problem why) {
    if (message.is(Message.LISTEN)) {
      agent.send(session.listen(message));
    } else if (message.is(Message.CANCELLED)) {
      cancel(message);
    } else if (message.isRequest() || message.isBatch()) {
      reply(message, substitute(message, why));
    }
  }

  /** Answers the handshakes and lists that are held up, as the last good build did. */
  public void standIn(Problem why) {
    for (Message held : inbox.all()) {
      boolean waited = System.nanoTime() - held.arrived() > QUICK_BUILD_NANOS;
      boolean isSetting = held.is("logging/setLevel") || held.is(Message.LISTEN);
      if (waited && (onlyAsks(held) || isSetting)) {
        boolean known =
            held.isOpening() ? lastAnswers.knows(held) || lastAnswers.exist() : lists.version() > 0;
        if (known && inbox.take(held)) {
          answerInstead(held, why);
        }
      }
    }
  }

  /** Answers all that a server which is gone had left open. Nothing is ever sent a second time. */
  public void serverIsGone(ServerRun server, Problem why) {
    serverRequests.abandon(server).forEach(agent::send);
    calls.closeAll(server::equals).forEach(request -> answerInstead(request, why));
    inbox.wake();
  }

  /** Logs the calls that are still open when the agent leaves. */
  public void agentIsGone() {
    calls.closeAll(any -> true).forEach(request -> logUnanswered(request, "unanswered"));
  }

  /** The requests that {@code server} has yet to answer. */
  public List<Message> openOn(ServerRun server) {
    return calls.on(server);
  }

  public boolean isIdle() {
    return calls.isIdle();
  }

  public boolean isFull() {
    return calls.isFull();
  }

  @Override
  public void message(ServerRun from, Message message) {
    if (from.isStopped() || concernsAListen(message)) {
      return;
    }
    if (message.isReply() && !message.id().equals(Value.textOrNull(null))) {
      // Any other reply is a second one, or to a call that the agent has cancelled.
      calls
          .answeredBy(from, message.id())
          .ifPresent(
              request -> {
                beforeReply.run();
                reply(request, noted(request, message));
              });
      inbox.wake();
    } else if (message.isBatch()) {
      agent.send(message);
      for (Message part : message.parts()) {
        if (part.isReply()) {
          calls.answeredBy(from, part.id()).ifPresent(asked -> logAnswered(asked, part));
        }
      }
    } else if (message.isRequest()) {
      agent.send(serverRequests.outgoing(from, message));
    } else if (message.is(Message.CANCELLED)) {
      agent.send(serverRequests.cancelled(from, message));
    } else {
      agent.send(message);
      if (!message.json().get("jsonrpc").isPresent()) {
        log.output(RelayLog.Kind.STDOUT, message.line());
      }
    }
  }

  @Override
  public void undelivered(ServerRun from, Message request, Problem why) {
    // The handshake or the list that stands in would otherwise hide the cause.
    if (onlyAsks(request)) {
      log.failed(why);
    }
    Problem safe = new Problem(secrets.scrubAnswer(why.getMessage()));
    calls.answeredBy(from, request.id()).ifPresent(open -> answerInstead(open, safe));
    inbox.wake();
  }

  @Override
  public void remark(String text) {
    if (remarks.add(text)) {
      log.note(text);
    }
  }

  @Override
  public void stderr(byte[] line) {
    log.output(RelayLog.Kind.STDERR, line);
    try {
      stderr.write(line);
    } catch (IOException closed) {
      // Most agents discard it anyway.
    }
  }

  @Override
  public void changed() {
    inbox.wake();
  }

  /** The relay has acknowledged each listen, and lets none end with its server. */
  private boolean concernsAListen(Message message) {
    return message.is(Session.ACKNOWLEDGED)
        || (message.isReply() && session.isListen(message.id()))
        || (message.is(Message.CANCELLED) && session.isListen(message.params().get("requestId")));
  }

  private boolean cancel(Message cancellation) {
    Optional<Message> request = calls.cancel(cancellation);
    request.ifPresent(found -> logUnanswered(found, "cancelled"));
    if (request.isEmpty()) {
      session.endListen(cancellation.params().get("requestId"));
    }
    return request.isPresent();
  }

  private Message noted(Message request, Message reply) {
    Optional<ListCache.Page> page = ListCache.Page.askedBy(request);
    boolean succeeded = reply.result() instanceof Value.Table;
    Message answer =
        !succeeded && page.isPresent() && session.lacks(page.get().kind())
            ? request.answered(ListCache.empty(page.get(), session.isModern()))
            : reply;
    if (page.isPresent() && answer.result().isPresent()) {
      lists.learn(page.get(), answer);
    }
    return succeeded ? session.learn(request, answer) : answer;
  }

  private Message substitute(Message request, Problem why) {
    Optional<ListCache.Page> page = ListCache.Page.askedBy(request);
    if (page.isPresent()) {
      return noted(request, request.answered(lists.last(page.get(), session.isModern())));
    }
    Optional<Value> known = request.isOpening() ? lastAnswers.resultFor(request) : Optional.empty();
    if (known.isPresent()) {
      return noted(request, request.answered(known.get()));
    }
    return switch (request.method()) {
      case Message.INITIALIZE -> session.handshakeWithoutServer(request, log.server());
      case "ping", "logging/setLevel", "resources/unsubscribe" ->
          noted(request, request.answered(Value.table()));
      default -> request.refused(why);
    };
  }

  private void reply(Message request, Message reply) {
    agent.send(reply);
    logAnswered(request, reply);
  }

  private void logAnswered(Message request, Message reply) {
    if (!request.is("ping")) {
      log.call(request, reply.line(), "");
    }
  }

  private void logUnanswered(Message request, String outcome) {
    log.call(request, new byte[0], outcome);
  }
}
