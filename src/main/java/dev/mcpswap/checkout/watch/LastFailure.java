package dev.mcpswap.checkout.watch;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.RelayCall;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.splice.json.Json;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Why a watched entry's server is not running: its build has failed, or it has crashed. A relay
 * keeps that record of its log in a file of its own, until any relay has started that server again.
 *
 * @param why safe to show
 */
public record LastFailure(Instant time, Problem why) {
  public static final String ENDING = ".failure";

  /** That of the entry with this plan, unless a swap has been made since. */
  public static Optional<LastFailure> of(WatchPlan plan, Path stateFile) {
    String text = FileContents.readOrEmpty(file(plan.subject(), stateFile));
    Value record = text.isEmpty() ? Value.ABSENT : Json.parseOrAbsent(text);
    Problem why =
        new Problem(record.get("text").string().orElse(""), record.get("details").stringItems());
    return record
        .get("epochMillis")
        .whole()
        .filter(time -> time >= plan.made())
        .map(time -> new LastFailure(Instant.ofEpochMilli(time), why));
  }

  public static Path logFolder(Path stateFile) {
    return stateFile.resolveSibling("logs");
  }

  public static Path file(WatchPlan.Subject whose, Path stateFile) {
    String entry = RelayCall.digest(List.of(whose.cli(), whose.scope(), whose.folder()));
    return logFolder(stateFile).resolve(prefix(whose) + entry + ENDING);
  }

  /** The files of all entries that run the same server as {@code whose}. */
  public static List<Path> filesOfServer(WatchPlan.Subject whose, Path stateFile) {
    return FileContents.list(logFolder(stateFile)).stream()
        .filter(file -> file.getFileName().toString().startsWith(prefix(whose)))
        .toList();
  }

  private static String prefix(WatchPlan.Subject whose) {
    return "last-" + RelayCall.digest(List.of(whose.repo(), whose.server())) + "-";
  }
}
