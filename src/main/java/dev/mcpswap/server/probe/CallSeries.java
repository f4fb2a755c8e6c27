package dev.mcpswap.server.probe;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.message.NoAnswer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes calls one after another, each with the whole timeout. A server that one of them ends or
 * stalls is started again for the rest.
 */
public final class CallSeries {
  private final Prober prober;
  private final List<ToolCall> calls;
  private final List<Value> answers = new ArrayList<>();
  private final Set<String> stalling = new HashSet<>();

  private CallSeries(Prober prober, List<ToolCall> calls) {
    this.prober = prober;
    this.calls = calls;
  }

  /**
   * For each call its result, or a table with the {@code error} in words. It is absent for a call
   * that was not made because an earlier one of its tool had timed out.
   *
   * @param attempt starts the problem that is thrown if the server does not start
   */
  public static List<Value> answers(
      Prober prober, Endpoint endpoint, List<ToolCall> calls, String attempt) {
    CallSeries series = new CallSeries(prober, calls);
    while (series.answers.size() < calls.size()) {
      prober
          .converse(
              endpoint,
              Connection::open,
              (connection, handshake) -> {
                Prober.toolsFor(calls, connection, handshake);
                series.goOn(connection);
                return Map.of();
              })
          .orThrow(attempt);
    }
    return series.answers;
  }

  public static boolean isFailure(Value answer) {
    return answer.get("isError").is(true);
  }

  private void goOn(Connection connection) {
    for (ToolCall call : calls.subList(answers.size(), calls.size())) {
      try {
        connection.hurry(prober.timeout());
        answers.add(
            stalling.contains(call.tool())
                ? Value.ABSENT
                : connection.callTool(call.tool(), call.inputs()));
      } catch (NoAnswer none) {
        answers.add(failure(none.getMessage()));
        if (none.why() == NoAnswer.Cause.TIMED_OUT) {
          stalling.add(call.tool());
        }
        if (none.why() != NoAnswer.Cause.REFUSED) {
          return;
        }
      } catch (Problem problem) {
        if (problem.isInterruption()) {
          throw problem;
        }
        answers.add(failure(problem.getMessage()));
        return;
      }
    }
  }

  private static Value failure(String words) {
    return Value.table().with("isError", Value.of(true)).with("error", words);
  }
}
