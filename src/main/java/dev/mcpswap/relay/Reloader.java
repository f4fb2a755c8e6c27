package dev.mcpswap.relay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.relay.log.RelayLog;
import dev.mcpswap.relay.session.Inbox;
import dev.mcpswap.relay.session.KeepAlive;
import dev.mcpswap.relay.session.ListCache;
import dev.mcpswap.relay.session.Session;
import dev.mcpswap.server.channel.Message;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides when to build and to restart. Its rule: a request is only forwarded to a server that was
 * built from sources which were looked at after the request arrived.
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
  private final PollSchedule pace = new PollSchedule();

  private WatchPlan plan;
  private WatchedCode code;
  private @Nullable CompletableFuture<List<String>> building;
  private @Nullable Problem failure;

  /** Whether a build is due even if no file has changed. */
  private boolean outdated = true;

  private boolean gaveUpLastStart;

  /** When the last look at the sources began, by {@link System#nanoTime}; null if it is void. */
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

  /**
   * Gets the present code running, and says why not if that fails.
   *
   * @param quiet false while a restart would cut off a call, which a mere list is not worth
   */
  Optional<Problem> prepareFor(Message request, boolean quiet) {
    pace.requested();
    boolean onlyAsks = Session.isOpening(request) || ListCache.Page.askedBy(request).isPresent();
    if (quiet || !onlyAsks) {
      catchUp(request, onlyAsks ? OPENING_LIMIT : CALL_LIMIT);
    }
    return onlyAsks && server.get().isPresent() ? Optional.empty() : Optional.ofNullable(failure);
  }

  private void catchUp(Message request, Duration limit) {
    Deadline deadline = Deadline.after(limit.minusNanos(System.nanoTime() - request.arrived()));
    while (building != null || !hasLookedSince(request)) {
      CompletableFuture<List<String>> build = building;
      if (build == null) {
        look(true, any -> true);
        continue;
      }
      waiting.until("building", deadline, () -> build.isDone() || !inbox.isFirst(request));
      if (!build.isDone()) {
        failure = new Problem("the build has not ended yet; `mcpswap logs` shows it. Try again");
        startUnbuilt();
        return;
      }
      finish(build);
    }
  }

  /**
   * Does what is due while no request waits, and returns the milliseconds until more may be.
   *
   * @param quiet false while a restart would cut off a call
   */
  long idle(boolean quiet) {
    if (building != null && building.isDone()) {
      finish(building);
    } else if (building == null && quiet && pace.isDue()) {
      long began = System.nanoTime();
      look(false, pace::allows);
      pace.lookedFor(System.nanoTime() - began);
    }
    return pace.millisToWait();
  }

  private boolean hasLookedSince(Message request) {
    return looked != null && looked - request.arrived() > 0;
  }

  private void look(boolean awaited, Predicate<Set<String>> worthBuilding) {
    looked = awaited ? Long.valueOf(System.nanoTime()) : looked;
    try {
      boolean stillWatched = follow();
      // A revert deletes a pull request's checkout, and as ever leaves running servers alone.
      if (!stillWatched && !code.exists() && server.get().isPresent()) {
        return;
      }
      Set<String> changed = outdated ? Set.of() : code.changes();
      boolean retry = awaited && (failure != null || server.get().isEmpty());
      if (outdated || (worthBuilding.test(changed) && (retry || !changed.isEmpty()))) {
        build(changed);
      }
    } catch (Problem problem) {
      fail(problem);
    }
  }

  /** Takes over a newer swap, and says whether there is any. */
  private boolean follow() {
    WatchPlan newest = swaps.plan().orElse(null);
    WatchPlan wanted = newest == null ? plan : newest;
    if (!swaps.canFollow(wanted)) {
      throw new Problem(
          "a newer swap has changed this server's entry in a way that a running relay cannot"
              + " follow, such as its env; reconnect the server, or restart the agent");
    }
    if (wanted.made() != plan.made()) {
      plan = wanted;
      code = watch.apply(plan);
      outdated = true;
      log.note("following a new swap, to " + plan.code().project());
      log.moveTo(plan.subject());
    }
    return newest != null;
  }

  private void build(Set<String> changed) {
    if (!changed.isEmpty()) {
      log.changed(changed);
      failure = null;
      server.makeWayForBuild();
    }
    outdated = false;
    WatchedCode target = code;
    building = CompletableFuture.supplyAsync(target::build, DaemonThread::start);
    var unused = building.whenComplete((command, problem) -> inbox.wake());
  }

  private void finish(CompletableFuture<List<String>> build) {
    building = null;
    try {
      start(build.join());
      failure = null;
    } catch (CompletionException e) {
      fail(
          e.getCause() instanceof Problem problem
              ? problem
              : Problem.ofBug(requireNonNull(e.getCause())));
    } catch (Problem problem) {
      fail(problem);
    }
    pace.reloaded();
  }

  /** A server that hangs as it starts must not keep out the edit that mends it. */
  private void start(List<String> command) {
    Deadline slow = Deadline.after(SLOW_START);
    // Only every other time, since a slow server may be writing those files itself.
    boolean mayGiveUp = !gaveUpLastStart;
    gaveUpLastStart = false;
    server.replace(
        command,
        requireNonNullElse(plan.code().timeout(), START_LIMIT),
        () -> {
          gaveUpLastStart = mayGiveUp && slow.hasPassed() && !code.changes().isEmpty();
          looked = gaveUpLastStart ? null : looked;
          return gaveUpLastStart;
        });
  }

  private void fail(Problem problem) {
    if (failure == null || !failure.lines().equals(problem.lines())) {
      log.failed(problem);
    }
    failure = problem;
    startUnbuilt();
  }

  /** Without any server, the agent would know of no tool whose call could show it the failure. */
  private void startUnbuilt() {
    if (!server.hasEverStarted()) {
      try {
        server.replace(code.command(), OPENING_LIMIT, () -> false);
      } catch (Problem neverBuilt) {
        log.failed(neverBuilt);
      }
    }
  }
}
