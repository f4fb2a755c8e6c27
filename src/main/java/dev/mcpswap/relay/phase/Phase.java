package dev.mcpswap.relay.phase;

import dev.mcpswap.core.Problem;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where the relay stands with its server. A call is forwarded only while it is {@link Serving}. In
 * the other phases, handshakes and lists get the answers of the last good build.
 */
public sealed interface Phase {
  /** The next phase, and what to do on the way. */
  record Move(Phase next, List<Action> actions) {
    Move(Phase next, Action... actions) {
      this(next, List.of(actions));
    }
  }

  /** An event that means nothing in this phase leaves it as it is. */
  Move on(Event event);

  /** What a call is told that can wait no longer; empty if it is to be forwarded. */
  Optional<Problem> refusal();

  static Move first() {
    return build(Set.of(), null, true);
  }

  /**
   * A build runs, or another relay's is waited for. An edit or a newer swap cancels it.
   *
   * @param known the failure that has been logged for these very sources, if any
   * @param yieldsToEdits see {@link Starting}
   */
  record Building(@Nullable Problem known, boolean yieldsToEdits) implements Phase {
    @Override
    public Move on(Event event) {
      if (event instanceof Event.Built) {
        return new Move(new Starting(known, yieldsToEdits), new Action.Start(yieldsToEdits));
      } else if (event instanceof Event.BuildFailed failed) {
        return fail(failed.why(), known);
      } else if (event instanceof Event.Edited edit) {
        return build(edit.files(), null, yieldsToEdits);
      }
      return event instanceof Event.Swapped ? build(Set.of(), null, true) : new Move(this);
    }

    @Override
    public Optional<Problem> refusal() {
      return Optional.of(
          new Problem("the build has not ended yet; `mcpswap logs` shows it. Try again"));
    }
  }

  /**
   * A new server starts. One that hangs must not keep out the edit that mends it.
   *
   * @param yieldsToEdits false after a start that did, since a slow server may be writing those
   *     files itself
   */
  record Starting(@Nullable Problem known, boolean yieldsToEdits) implements Phase {
    @Override
    public Move on(Event event) {
      if (event instanceof Event.Started) {
        return new Move(new Serving());
      } else if (event instanceof Event.StartFailed failed) {
        return fail(failed.why(), known);
      } else if (event instanceof Event.MadeRoom) {
        return build(Set.of(), known, yieldsToEdits);
      }
      return event instanceof Event.Edited edit && yieldsToEdits
          ? build(edit.files(), null, false)
          : new Move(this);
    }

    @Override
    public Optional<Problem> refusal() {
      return Optional.of(new Problem("the server has not started yet. Try again"));
    }
  }

  /** The server runs the sources as they were at the last look. */
  record Serving() implements Phase {
    @Override
    public Move on(Event event) {
      return event instanceof Event.Exited exit
          ? new Move(new Failed(exit.why()))
          : atRest(this, event, null);
    }

    @Override
    public Optional<Problem> refusal() {
      return Optional.empty();
    }
  }

  /**
   * No server runs the present sources. Each request tries again, since the cause may lie outside
   * them.
   */
  record Failed(Problem why) implements Phase {
    @Override
    public Move on(Event event) {
      return event instanceof Event.Requested
          ? build(Set.of(), why, true)
          : atRest(this, event, why);
    }

    @Override
    public Optional<Problem> refusal() {
      return Optional.of(why);
    }
  }

  private static Move atRest(Phase phase, Event event, @Nullable Problem known) {
    if (event instanceof Event.Edited edit) {
      return build(edit.files(), null, true);
    } else if (event instanceof Event.Swapped) {
      return build(Set.of(), null, true);
    }
    return event instanceof Event.LookFailed failed ? fail(failed.why(), known) : new Move(phase);
  }

  private static Move build(Set<String> edited, @Nullable Problem known, boolean yieldsToEdits) {
    return new Move(new Building(known, yieldsToEdits), new Action.Build(edited));
  }

  private static Move fail(Problem why, @Nullable Problem known) {
    return known != null && known.lines().equals(why.lines())
        ? new Move(new Failed(why), new Action.StartLastBuild())
        : new Move(new Failed(why), new Action.Log(why), new Action.StartLastBuild());
  }
}
