package dev.mcpswap.relay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.relay.log.RelayLog;
import dev.mcpswap.relay.phase.Action;
import dev.mcpswap.relay.phase.Event;
import dev.mcpswap.relay.phase.Phase;
import dev.mcpswap.relay.session.Inbox;
import dev.mcpswap.relay.session.KeepAlive;
import dev.mcpswap.relay.session.ListCache;
import dev.mcpswap.relay.session.Session;
import dev.mcpswap.server.channel.Message;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells the {@link Phase} what happens, and does what that asks for. Its rule: a request is only
 * forwarded to a server that was built from sources which were looked at after the request arrived.
 *
 * <p>All runs on the relay's main thread, but for the build, which has {@link #code} to itself.
 */
final class Reloader {
  /** Less than the five minutes after which the least patient agent that waits at all gives up. */
  private static final Duration CALL_LIMIT = Duration.ofSeconds(280);

  /** Less than any agent gives a server to start. The last build then opens and lists. */
  private static final Duration OPENING_LIMIT = Duration.ofSeconds(20);

  private static final Duration START_LIMIT = Duration.ofMinutes(2);
  private static final Duration SLOW_START = Duration.ofSeconds(3);

  private final SwapFollower swaps;
  private final CurrentServer server;
  private final Inbox inbox;
  private final KeepAlive waiting;
  private final RelayLog log;
  private final Function<WatchPlan, WatchedCode> watch;
  private final PollSchedule schedule = new PollSchedule();

  private WatchPlan plan;
  private WatchedCode code;
  private Phase phase = Phase.first().next();

  /** How the last build has ended, or will. */
  private CompletableFuture<Event> build = new CompletableFuture<>();

  /** When the last look at the sources began, by {@link System#nanoTime}; null before the first. */
  private @Nullable Long looked;

  Reloader(
      SwapFollower swaps,
      WatchPlan plan,
      Function<WatchPlan, WatchedCode> watch,
      CurrentServer server,
      Inbox inbox,
      KeepAlive waiting,
      RelayLog log) {
    this.swaps = swaps;
    this.plan = plan;
    this.watch = watch;
    this.code = watch.apply(plan);
    this.server = server;
    this.inbox = inbox;
    this.waiting = waiting;
    this.log = log;
  }

  void begin() {
    make(Phase.first());
  }

  /**
   * Gets the present code running, and says why not if that fails.
   *
   * @param quiet false while a restart would cut off a call, which a mere list is not worth
   */
  Optional<Problem> prepareFor(Message request, boolean quiet) {
    schedule.requested();
    boolean onlyAsks = Session.isOpening(request) || ListCache.Page.askedBy(request).isPresent();
    if (quiet || !onlyAsks) {
      catchUp(request, onlyAsks ? OPENING_LIMIT : CALL_LIMIT);
    }
    return onlyAsks && server.get().isPresent() ? Optional.empty() : phase.refusal();
  }

  private void catchUp(Message request, Duration limit) {
    Deadline deadline = Deadline.after(limit.minusNanos(System.nanoTime() - request.arrived()));
    while (phase instanceof Phase.Building || !hasLookedSince(request)) {
      if (!(phase instanceof Phase.Building)) {
        looked = System.nanoTime();
        on(look(any -> true).orElseGet(Event.Requested::new));
        continue;
      }
      waiting.until("building", deadline, () -> build.isDone() || !inbox.isFirst(request));
      if (!build.isDone()) {
        on(new Event.TimeIsUp());
        return;
      }
      finishBuild();
    }
  }

  /**
   * Does what is due while no request waits, and returns the milliseconds until more may be.
   *
   * @param quiet false while a restart would cut off a call
   */
  long idle(boolean quiet) {
    if (phase instanceof Phase.Building) {
      if (build.isDone()) {
        finishBuild();
      }
    } else if (quiet && schedule.isDue()) {
      long began = System.nanoTime();
      look(schedule::allows).ifPresent(this::on);
      schedule.lookedFor(System.nanoTime() - began);
    }
    return schedule.millisToWait();
  }

  private boolean hasLookedSince(Message request) {
    return looked != null && looked - request.arrived() > 0;
  }

  private void finishBuild() {
    on(build.join());
    schedule.reloaded();
  }

  /** What has changed since the last build, if anything. */
  private Optional<Event> look(Predicate<Set<String>> worthBuilding) {
    if (server.get().isEmpty()) {
      on(new Event.Exited(server.whyNone()));
    }
    try {
      WatchPlan newest = swaps.plan().orElse(null);
      if (follow(newest == null ? plan : newest)) {
        return Optional.of(new Event.Swapped());
      }
      // A revert deletes a pull request's checkout, and as ever leaves running servers alone.
      if (newest == null && !code.exists() && phase instanceof Phase.Serving) {
        return Optional.empty();
      }
      Set<String> changed = code.changes();
      return worthBuilding.test(changed) && !changed.isEmpty()
          ? Optional.of(new Event.Edited(changed))
          : Optional.empty();
    } catch (Problem problem) {
      return Optional.of(new Event.LookFailed(problem));
    }
  }

  /** Takes over the plan, and says whether it is a new one. */
  private boolean follow(WatchPlan wanted) {
    if (!swaps.canFollow(wanted)) {
      throw new Problem(
          "a newer swap has changed this server's entry in a way that a running relay cannot"
              + " follow, such as its env; reconnect the server, or restart the agent");
    }
    if (wanted.made() == plan.made()) {
      return false;
    }
    plan = wanted;
    code = watch.apply(plan);
    log.note("following a new swap, to " + plan.code().project());
    log.moveTo(plan.subject());
    return true;
  }

  private void on(Event event) {
    make(phase.on(event));
  }

  private void make(Phase.Move move) {
    phase = move.next();
    for (Action action : move.actions()) {
      if (action instanceof Action.Build next) {
        beginBuild(next.edited());
      } else if (action instanceof Action.Start next) {
        on(start(next));
      } else if (action instanceof Action.Log next) {
        log.failed(next.failure());
      } else if (action instanceof Action.StartLastBuild && !server.hasEverStarted()) {
        startLastBuild();
      }
    }
  }

  private void beginBuild(Set<String> edited) {
    if (!edited.isEmpty()) {
      log.changed(edited);
      server.makeWayForBuild();
    }
    build =
        CompletableFuture.supplyAsync(code::build, DaemonThread::start)
            .<Event>thenApply(Event.Built::new)
            .exceptionally(e -> new Event.BuildFailed(problemOf(requireNonNull(e.getCause()))));
    var unused = build.thenRun(inbox::wake);
  }

  private Event start(Action.Start action) {
    Deadline slow = Deadline.after(SLOW_START);
    Set<String> edited = new HashSet<>();
    try {
      server.replace(
          action.command(),
          requireNonNullElse(plan.code().timeout(), START_LIMIT),
          () -> action.yieldsToEdits() && slow.hasPassed() && edited.addAll(code.changes()));
      return new Event.Started();
    } catch (RuntimeException | OutOfMemoryError failure) {
      return edited.isEmpty()
          ? new Event.StartFailed(problemOf(failure))
          : new Event.Edited(edited);
    }
  }

  private void startLastBuild() {
    try {
      server.replace(code.command(), OPENING_LIMIT, () -> false);
    } catch (Problem neverBuilt) {
      log.failed(neverBuilt);
    }
  }

  private static Problem problemOf(Throwable failure) {
    return failure instanceof Problem problem ? problem : Problem.ofBug(failure);
  }
}
