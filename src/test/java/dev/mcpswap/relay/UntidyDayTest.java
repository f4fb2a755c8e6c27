package dev.mcpswap.relay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Value;
import dev.mcpswap.testing.AnyJdk;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded histories of edits, builds that fail or hang, crashes, and calls from two agents. */
@AnyJdk
class UntidyDayTest extends Watched {
  private static final int STEPS = 30;

  /** A call, and the last edit before it. */
  private record Call(TestAgent agent, int id, int edit) {}

  private int edits;

  static LongStream seeds() {
    long first = Long.getLong("fuzzSeed", 1);
    return LongStream.range(
        first, first + Math.max(3, Integer.getInteger("jqwik.tries.default", 0) / 100));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void eachCallIsAnsweredOnceByCodeAsNewAsTheLastEditBeforeIt(long seed) {
    Random random = new Random(seed);
    cases = "*slow*) sleep 0.3; say \"$ANSWER\" ;;";
    box.program(
        "compile",
        """
        rm -rf made; mkdir made; cp source.sh ../taken
        echo 'echo half-built >&2; exit 7' >made/server
        if grep -q HANG ../taken; then sleep 600; fi
        if grep BROKEN ../taken >&2; then exit 1; fi
        sleep 0.1; cp ../taken made/server; touch source.sh
        """);
    edit("");
    swap("");
    List<TestAgent> agents = List.of(connect(), connect());
    List<Call> calls = new ArrayList<>();
    for (int step = 0; step < STEPS; step++) {
      TestAgent agent = agents.get(random.nextInt(2));
      int kind = random.nextInt(12);
      if (kind < 5) {
        edit(List.of("", "", "", "# BROKEN", "# HANG").get(kind));
      } else {
        String tool = kind == 5 ? "crash" : kind == 6 ? "slow" : "read";
        calls.add(new Call(agent, agent.request("tools/call", "'name':'" + tool + "'"), edits));
      }
      LockSupport.parkNanos(random.nextInt(300) * 1_000_000L);
    }
    edit("");

    for (Call call : calls) {
      String answer = TestAgent.textOf(call.agent().replyTo(call.id()));
      if (answer.startsWith("edit")) {
        assertThat(Integer.parseInt(answer.substring(4))).isGreaterThanOrEqualTo(call.edit());
      } else if (answer.contains("BROKEN")) {
        assertThat(
                Integer.parseInt(answer.replaceAll("(?s).*edit", "").replaceAll("(?s)\\D.*", "")))
            .isGreaterThanOrEqualTo(call.edit());
      } else {
        assertThat(answer).contains("exited with status 3");
      }
    }
    for (TestAgent agent : agents) {
      String last = agent.call("read");
      assertThat(last).isEqualTo("edit" + edits);
      assertThat(
              agent.messages().stream().map(message -> message.get("id")).filter(Value::isPresent))
          .doesNotHaveDuplicates();
    }
  }

  private void edit(String fault) {
    source("ANSWER=edit" + ++edits + " " + fault);
  }
}
