package dev.mcpswap.relay.phase;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.core.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every move of the relay, as a table. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PhaseTest {
  private final Problem old = new Problem("old");
  private final Problem anew = new Problem("new");
  private static final Set<String> FILES = Set.of("a.ts");

  private final Map<String, Phase> phases =
      Map.of(
          "building", new Phase.Building(null, true),
          "building again", new Phase.Building(old, true),
          "building patiently", new Phase.Building(null, false),
          "starting", new Phase.Starting(null, true),
          "starting again", new Phase.Starting(old, true),
          "starting patiently", new Phase.Starting(null, false),
          "serving", new Phase.Serving(),
          "failed", new Phase.Failed(old),
          "failed anew", new Phase.Failed(anew));

  private final Map<String, Event> events =
      Map.of(
          "request", new Event.Requested(),
          "edit", new Event.Edited(FILES),
          "swap", new Event.Swapped(),
          "look fails", new Event.LookFailed(old),
          "built", new Event.Built(),
          "build fails", new Event.BuildFailed(old),
          "room", new Event.MadeRoom(),
          "started", new Event.Started(),
          "start fails", new Event.StartFailed(anew),
          "exit", new Event.Exited(old));

  private final Map<String, Action> actions =
      Map.of(
          "build", new Action.Build(Set.of()),
          "build the edit", new Action.Build(FILES),
          "start", new Action.Start(true),
          "start patiently", new Action.Start(false),
          "last build", new Action.StartLastBuild(),
          "log", new Action.Log(old),
          "log anew", new Action.Log(anew));

  /** A phase and an event, then the next phase and the actions. Any other pair changes nothing. */
  private static final String MOVES =
      """
      building           | built       | starting           | start
      building           | build fails | failed             | log | last build
      building           | edit        | building           | build the edit
      building           | swap        | building           | build
      building again     | built       | starting again     | start
      building again     | build fails | failed             | last build
      building again     | edit        | building           | build the edit
      building again     | swap        | building           | build
      building patiently | built       | starting patiently | start patiently
      building patiently | build fails | failed             | log | last build
      building patiently | edit        | building patiently | build the edit
      building patiently | swap        | building           | build
      starting           | started     | serving
      starting           | room        | building           | build
      starting           | start fails | failed anew        | log anew | last build
      starting           | edit        | building patiently | build the edit
      starting again     | started     | serving
      starting again     | room        | building again     | build
      starting again     | start fails | failed anew        | log anew | last build
      starting again     | edit        | building patiently | build the edit
      starting patiently | started     | serving
      starting patiently | room        | building patiently | build
      starting patiently | start fails | failed anew        | log anew | last build
      serving            | edit        | building           | build the edit
      serving            | swap        | building           | build
      serving            | look fails  | failed             | log | last build
      serving            | exit        | failed
      failed             | request     | building again     | build
      failed             | edit        | building           | build the edit
      failed             | swap        | building           | build
      failed             | look fails  | failed             | last build
      """;

  Stream<Arguments> pairs() {
    return phases.keySet().stream()
        .filter(phase -> !phase.equals("failed anew"))
        .flatMap(phase -> events.keySet().stream().map(event -> Arguments.of(phase, event)));
  }

  @ParameterizedTest
  @MethodSource("pairs")
  void eachEventLeadsWhereTheTableSays(String phase, String event) {
    List<String> row =
        MOVES
            .lines()
            .map(line -> List.of(line.split(" *\\| *", -1)))
            .filter(cells -> cells.subList(0, 2).equals(List.of(phase, event)))
            .findFirst()
            .orElse(List.of(phase, event, phase));

    assertThat(phases.get(phase).on(events.get(event)))
        .isEqualTo(
            new Phase.Move(
                phases.get(row.get(2)), row.stream().skip(3).map(actions::get).toList()));
  }

  @Test
  void theRelayBeginsWithABuildAndForwardsOnlyWhileServing() {
    assertThat(Phase.first())
        .isEqualTo(new Phase.Move(phases.get("building"), actions.get("build")));
    assertThat(phases.keySet())
        .filteredOn(name -> phases.get(name).refusal().isEmpty())
        .containsExactly("serving");
    assertThat(phases.get("failed").refusal()).contains(old);
  }
}
