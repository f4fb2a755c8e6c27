package dev.mcpswap.relay.session;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.message.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** What the agent has sent and the server has not been given yet. When full, the agent waits. */
public final class Inbox {
  private static final int MAX_BYTES = 4 << 20;
  private static final int MAX_MESSAGES = 1000;

  private final Deque<Message> held = new ArrayDeque<>();
  private long bytes;
  private boolean woken;

  /** Adds the message, unless there is still no room after {@code millis}. */
  public synchronized boolean offer(Message message, long millis) {
    if (isFull()) {
      pause(millis);
    }
    if (isFull()) {
      return false;
    }
    held.add(message);
    bytes += message.line().length;
    wake();
    return true;
  }

  public synchronized Optional<Message> first() {
    return Optional.ofNullable(held.peek());
  }

  synchronized List<Message> all() {
    return List.copyOf(held);
  }

  @SuppressWarnings("ReferenceEquality") // The agent may send the same text twice.
  public synchronized boolean isFirst(Message message) {
    return held.peek() == message;
  }

  /** Takes the message out; false if it has been cancelled meanwhile. */
  @SuppressWarnings("ReferenceEquality") // The agent may send the same text twice.
  public synchronized boolean take(Message message) {
    return takeFirst(each -> each == message);
  }

  /** Takes out the request of this id; false if it is not here. */
  synchronized boolean cancel(Value id) {
    return takeFirst(each -> each.isRequest() && each.id().equals(id));
  }

  /** Tells the relay's main thread that there is something to look at. */
  public synchronized void wake() {
    woken = true;
    notifyAll();
  }

  /** Waits for {@link #wake}, unless that was called since the last wait. */
  public synchronized void await(long millis) {
    if (!woken) {
      pause(millis);
    }
    woken = false;
  }

  private boolean takeFirst(Predicate<Message> wanted) {
    for (Iterator<Message> each = held.iterator(); each.hasNext(); ) {
      Message message = each.next();
      if (wanted.test(message)) {
        each.remove();
        bytes -= message.line().length;
        notifyAll();
        return true;
      }
    }
    return false;
  }

  private boolean isFull() {
    return bytes >= MAX_BYTES || held.size() >= MAX_MESSAGES;
  }

  @SuppressWarnings("WaitNotInLoop") // The callers' callers loop.
  private void pause(long millis) {
    try {
      wait(Math.max(1, millis));
    } catch (InterruptedException e) {
      throw Problem.interrupted(e);
    }
  }
}
