package dev.mcpswap.relay;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.checkout.build.Superseded;
import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.relay.log.RelayLog;
import dev.mcpswap.relay.phase.Action;
import dev.mcpswap.relay.phase.Event;
import dev.mcpswap.relay.phase.Phase;
import dev.mcpswap.relay.session.Conversation;
import dev.mcpswap.relay.session.Inbox;
import dev.mcpswap.relay.session.LastAnswers;
import dev.mcpswap.relay.session.ServerRun;
import dev.mcpswap.relay.session.SessionRestore;
import dev.mcpswap.server.message.Message;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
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

  /**
   * Less than any agent gives a server to start. It counts only while no earlier answers are known.
   */
  private static final Duration OPENING_LIMIT = Duration.ofSeconds(20);

  private static final Duration START_LIMIT = Duration.ofMinutes(2);
  private static final Duration SLOW_START = Duration.ofSeconds(3);

  /** What the reloader works with. */
  record Parts(
      SwapFollower swaps,
      Function<WatchPlan, Code> watch,
      Inbox inbox,
      Conversation conversation,
      Servers servers,
      SessionRestore restore,
      LastAnswers lastAnswers) {}

  private final Parts parts;
  private final Servers servers;
  private final RelayLog log;
  private final PollSchedule schedule = new PollSchedule();
  private final ServerFiles serverFiles = new ServerFiles();

  private Code code;
  private Phase phase = Phase.first().next();
  private CompletableFuture<Code.Ready> build =
      CompletableFuture.failedFuture(new Problem("nothing was built"));

  /** When the last look at the sources began, by {@link System#nanoTime}; null before the first. */
  private @Nullable Long looked;

  Reloader(Parts parts, Code code) {
    this.parts = parts;
    this.servers = parts.servers();
    this.log = parts.restore().log();
    this.code = code;
    parts.conversation().beforeEachReply(serverFiles::check);
  }

  void begin() {
    make(Phase.first());
  }

  /** Gets the present code running, and says why not if that fails. */
  Optional<Problem> prepareFor(Message request) {
    schedule.requested();
    boolean onlyAsks = Conversation.onlyAsks(request);
    catchUp(request, onlyAsks ? OPENING_LIMIT : CALL_LIMIT);
    Optional<ServerRun> server = servers.current();
    if (server.isPresent() && (onlyAsks || phase.refusal().isEmpty())) {
      parts.restore().awaitTool(server.get(), request);
      serverFiles.mark();
      return Optional.empty();
    }
    return phase.refusal();
  }

  /** Does what is due while no request waits, and returns the milliseconds until more may be. */
  long idle() {
    if (phase instanceof Phase.Building) {
      whileBuilding();
    } else if (schedule.isDue()) {
      servers.inspect();
      saveAnswers();
      long began = System.nanoTime();
      Optional<Event> change = look(schedule::allows);
      schedule.lookedFor(System.nanoTime() - began);
      change.ifPresent(this::on);
    }
    return schedule.millisToWait();
  }

  private void catchUp(Message request, Duration limit) {
    Deadline deadline = Deadline.after(limit.minusNanos(System.nanoTime() - request.arrived()));
    while (parts.inbox().isFirst(request) && !deadline.hasPassed()) {
      if (phase instanceof Phase.Building) {
        parts
            .restore()
            .waiting()
            .until("building", deadline, () -> whileBuilding() || !parts.inbox().isFirst(request));
      } else if (looked != null && looked - request.arrived() > 0) {
        return;
      } else {
        looked = System.nanoTime();
        on(look(any -> true).orElseGet(Event.Requested::new));
      }
    }
    if (phase.refusal().isEmpty() && (looked == null || looked - request.arrived() <= 0)) {
      // Its time has passed behind other requests, and even so it must not meet old code.
      look(any -> true).ifPresent(this::on);
    }
  }

  /** Returns whether the build has ended, in whatever way. */
  private boolean whileBuilding() {
    if (build.isDone()) {
      on(
          build
              .handle(
                  (ready, failure) ->
                      failure == null
                          ? new Event.Built()
                          : eventOf(requireNonNull(failure.getCause())))
              .join());
      schedule.reloaded();
      return true;
    }
    if (code.isBusy() || !servers.areAllGone()) {
      phase.refusal().ifPresent(parts.conversation()::standIn);
    }
    parts
        .swaps()
        .plan()
        .filter(newest -> parts.swaps().canFollow(newest) && follow(newest))
        .ifPresent(any -> on(new Event.Swapped()));
    return false;
  }

  private static Event eventOf(Throwable failure) {
    return failure instanceof Superseded cancelled
        ? new Event.Edited(cancelled.edited())
        : new Event.BuildFailed(Problem.of(failure));
  }

  /** What has changed since the last build, if anything. */
  private Optional<Event> look(Predicate<Set<String>> worthBuilding) {
    if (servers.current().isEmpty()) {
      on(new Event.Exited(servers.whyNone()));
    }
    try {
      WatchPlan newest = parts.swaps().plan().orElse(null);
      if (!parts.swaps().canFollow(newest == null ? code.plan() : newest)) {
        throw new Problem(
            "a newer swap has changed this server's entry in a way that a running relay cannot"
                + " follow, such as its env; reconnect the server, or restart the agent");
      }
      if (newest != null && follow(newest)) {
        return Optional.of(new Event.Swapped());
      }
      // A revert deletes a pull request's checkout, and as ever leaves running servers alone.
      if (newest == null && !code.exists() && phase instanceof Phase.Serving) {
        return Optional.empty();
      }
      Set<String> changed = code.changes();
      if (!worthBuilding.test(changed) || changed.isEmpty()) {
        return Optional.empty();
      }
      saveAnswers();
      code.dropServerFiles(changed, serverFiles)
          .forEach(
              path ->
                  log.note(
                      "the server writes "
                          + path.replaceFirst("\\*$", " and files like it")
                          + ", so that no longer restarts it"));
      return Optional.of(new Event.Edited(changed));
    } catch (Problem problem) {
      return Optional.of(new Event.LookFailed(problem));
    }
  }

  /** Takes over the plan, and says whether it is a new one. */
  private boolean follow(WatchPlan plan) {
    if (plan.made() == code.plan().made()) {
      return false;
    }
    code.abandon();
    code = parts.watch().apply(plan);
    parts.lastAnswers().moveTo(code.answersFile());
    log.note("following a new swap, to " + plan.code().project());
    log.moveTo(plan.subject());
    return true;
  }

  private void saveAnswers() {
    if (phase instanceof Phase.Serving && code.exists()) {
      parts.lastAnswers().save();
    }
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
        log.brokeDown(next.failure());
      } else if (action instanceof Action.StartLastBuild
          && !servers.hasEverStarted()
          && !parts.lastAnswers().exist()) {
        startLastBuild();
      }
    }
  }

  private void beginBuild(Set<String> edited) {
    if (!edited.isEmpty()) {
      log.changed(edited);
    }
    // Its cleanup then takes none of the time between the build and the next answer.
    if (!edited.isEmpty() || code.buildsOnlyAlone()) {
      servers.retire();
    }
    Code target = code;
    // A process holds the lock only once, so the build before has to have let go of it.
    build =
        build.handleAsync(
            (earlier, failure) -> {
              Optional.ofNullable(earlier).ifPresent(ready -> ready.lock().close());

              while (target.buildsOnlyAlone() && !servers.areAllGone()) {
                LockSupport.parkNanos(5_000_000);
              }
              return target.build();
            },
            DaemonThread::start);
    var unused = build.whenComplete((ready, failure) -> parts.inbox().wake());
  }

  private Event start(Action.Start action) {
    Deadline slow = Deadline.after(SLOW_START);
    Set<String> edited = new HashSet<>();
    BooleanSupplier giveUp =
        () ->
            !edited.isEmpty()
                || (action.yieldsToEdits() && slow.hasPassed() && edited.addAll(code.changes()));
    Code.Ready ready = build.join();
    try {
      serverFiles.mark();
      if (servers.start(
          ready, requireNonNullElse(code.plan().code().timeout(), START_LIMIT), giveUp)) {
        serverFiles.check();
        log.recovered();
        return new Event.Started();
      }
      ready.lock().close();
      return awaitRoom(giveUp)
          ? new Event.MadeRoom()
          : failed(
              new Problem(
                  "the new server does not start, while the old one is still in a call and may hold"
                      + " what it needs"),
              edited);
    } catch (RuntimeException | OutOfMemoryError failure) {
      ready.lock().close();
      return failed(Problem.of(failure), edited);
    }
  }

  private static Event failed(Problem why, Set<String> edited) {
    return edited.isEmpty() ? new Event.StartFailed(why) : new Event.Edited(edited);
  }

  private boolean awaitRoom(BooleanSupplier giveUp) {
    log.note("the new server does not start beside the old one, so it waits for that one's calls");
    parts
        .restore()
        .waiting()
        .until(
            "waiting for earlier calls",
            Deadline.after(CALL_LIMIT),
            () -> {
              phase.refusal().ifPresent(parts.conversation()::standIn);
              return servers.areAllGone() || giveUp.getAsBoolean();
            });
    return servers.areAllGone();
  }

  private void startLastBuild() {
    try {
      Optional<Code.Ready> ready = code.lastGood();
      if (ready.isPresent()) {
        build = CompletableFuture.completedFuture(ready.get());
        servers.start(ready.get(), OPENING_LIMIT, () -> false);
      }
    } catch (Problem neverBuilt) {
      log.failed(neverBuilt);
    }
  }
}
