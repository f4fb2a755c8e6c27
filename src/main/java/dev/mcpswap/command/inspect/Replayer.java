package dev.mcpswap.command.inspect;

import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.compare.AnswerChange;
import dev.mcpswap.server.compare.AnswerComparison;
import dev.mcpswap.server.probe.CallSeries;
import dev.mcpswap.server.probe.Prober;
import dev.mcpswap.server.probe.ToolCall;
import dev.mcpswap.splice.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends calls to the baseline, the candidate and the baseline again, and compares the answers. */
final class Replayer {
  /**
   * A version that has listed its tools.
   *
   * @param name what it is called in an error
   * @param folder where its code is; null if that is not known
   */
  record Version(String name, Endpoint endpoint, List<Value> tools, @Nullable Path folder) {}

  private final Services services;
  private final KnownSecrets secrets;
  private final Prober prober;
  private final Version baseline;
  private final Version candidate;
  private final Map<List<String>, Integer> skipped = new LinkedHashMap<>();
  private final List<Replay.Changed> changed = new ArrayList<>();
  private final FieldNames names;
  private int replayed;
  private int failedInBoth;
  private int varied;

  Replayer(Services services, Prober prober, Version baseline, Version candidate) {
    this.services = services;
    this.secrets = services.secrets();
    this.prober = prober;
    this.baseline = baseline;
    this.candidate = candidate;
    this.names = new FieldNames(services.host(), candidate.tools(), candidate.folder());
  }

  Replay run(ReplayRequest.Calls given, Set<String> allowed) {
    given
        .incomplete()
        .forEach(
            tool -> skip(tool, "its arguments were too long for the log, or hold its mask ***"));
    for (String tool : new TreeSet<>(allowed)) {
      if (candidate.tools().stream().noneMatch(each -> each.get("name").equals(Value.of(tool)))) {
        services.progress().warn("--allow names " + tool + ", which the candidate does not have");
      }
    }
    List<ToolCall> calls = new ArrayList<>();
    for (ToolCall call : given.whole()) {
      reasonAgainst(call, allowed)
          .ifPresentOrElse(reason -> skip(call.tool(), reason), () -> calls.add(call));
    }
    List<Value> first = answers(baseline, calls);
    List<Value> after = answers(candidate, calls);
    // Last, so that a clock which has moved on for the candidate has done so here too.
    List<Value> second = first.equals(after) ? first : answers(baseline, calls);
    for (int i = 0; i < calls.size(); i++) {
      compare(calls.get(i), first.get(i), second.get(i), after.get(i));
    }
    List<Replay.Skipped> skips = new ArrayList<>();
    skipped.forEach((key, count) -> skips.add(new Replay.Skipped(key.get(0), key.get(1), count)));
    return new Replay(replayed, failedInBoth, varied, changed, skips);
  }

  private Optional<String> reasonAgainst(ToolCall call, Set<String> allowed) {
    Value was = call.definitionIn(baseline.tools());
    Value is = call.definitionIn(candidate.tools());
    if (!was.isPresent() || !is.isPresent()) {
      return Optional.of(
          (was.isPresent()
                  ? "the candidate has no"
                  : is.isPresent() ? "the baseline has no" : "neither version has")
              + " such tool");
    }
    boolean onlyReads =
        Stream.of(was, is).allMatch(tool -> tool.get("annotations").get("readOnlyHint").is(true));
    return onlyReads || allowed.contains(call.tool())
        ? Optional.empty()
        : Optional.of("not marked read-only in both versions; --allow calls it all the same");
  }

  private List<Value> answers(Version version, List<ToolCall> calls) {
    return services
        .progress()
        .during(
            "replaying the calls",
            () ->
                CallSeries.answers(
                    prober, version.endpoint(), calls, "cannot replay: " + version.name()))
        .stream()
        .map(this::comparable)
        .toList();
  }

  /** Without what only tells the protocol's revision, or where the code happens to be. */
  private Value comparable(Value answer) {
    if (!answer.isPresent()) {
      return answer;
    }
    Value plain =
        answer
            .with("_meta", Value.ABSENT)
            .with("resultType", Value.ABSENT)
            .with("isError", CallSeries.isFailure(answer) ? Value.of(true) : Value.ABSENT);
    if (baseline.folder() == null || candidate.folder() == null) {
      return plain;
    }
    // Both in either answer, since one that echoes an argument may name the other's.
    String folders =
        Stream.of(baseline.folder(), candidate.folder())
            .map(PathText::of)
            .sorted(Comparator.reverseOrder())
            .map(Pattern::quote)
            .collect(Collectors.joining("|", "(?:", ")(?![\\w-])"));
    return Json.parse(Json.compact(plain).replaceAll(folders, "{repo}"));
  }

  private void compare(ToolCall call, Value first, Value second, Value after) {
    boolean failed = CallSeries.isFailure(first);
    boolean fails = CallSeries.isFailure(after);
    if (!first.isPresent() || !second.isPresent() || !after.isPresent()) {
      skip(call.tool(), "an earlier call of it timed out");
      return;
    } else if (failed != CallSeries.isFailure(second)) {
      skip(call.tool(), "it failed in one of the baseline's two runs");
      return;
    }
    replayed++;
    failedInBoth += failed && fails ? 1 : 0;
    varied += first.equals(second) ? 0 : 1;
    List<AnswerChange> changes =
        failed == fails
            ? AnswerComparison.between(first, second, after, names)
            : List.of(new AnswerChange("result", "result", gist(first), gist(after)));
    if (!changes.isEmpty()) {
      Replay.Outcome outcome =
          failed == fails
              ? Replay.Outcome.CHANGED
              : fails ? Replay.Outcome.NOW_FAILS : Replay.Outcome.NOW_WORKS;
      changed.add(
          new Replay.Changed(
              secrets.scrubAnswer(call.tool()),
              secrets.scrubAnswer(call.inputs()),
              outcome,
              changes.stream().map(this::scrubbed).toList()));
    }
  }

  /** A failure and a result have no parts in common, so each is shown whole. */
  private static Value gist(Value answer) {
    List<Value> content = answer.get("content").items();
    return answer
        .get("error")
        .or(content.size() == 1 ? content.get(0).get("text") : Value.ABSENT)
        .or(answer);
  }

  private AnswerChange scrubbed(AnswerChange change) {
    return new AnswerChange(
        secrets.scrubAnswer(change.path()),
        secrets.scrubAnswer(change.outline()),
        secrets.scrubAnswer(change.before()),
        secrets.scrubAnswer(change.after()));
  }

  private void skip(String tool, String reason) {
    skipped.merge(List.of(secrets.scrubAnswer(tool), reason), 1, Integer::sum);
  }
}
