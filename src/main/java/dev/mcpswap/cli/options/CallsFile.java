package dev.mcpswap.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.server.probe.ToolCall;
import dev.mcpswap.splice.Utf8;
import dev.mcpswap.splice.json.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Tool calls as JSON Lines, as {@code logs --calls} prints them and {@code --replay} reads them.
 */
public final class CallsFile {
  private static final long MAX_BYTES = 32 << 20;

  private CallsFile() {}

  public static String lineOf(ToolCall call) {
    return Json.compact(Value.table().with("name", call.tool()).with("arguments", call.inputs()));
  }

  /** The distinct calls in {@code file}. */
  public static List<ToolCall> read(Path file) {
    byte[] bytes =
        FileContents.read(file, MAX_BYTES)
            .orElseThrow(() -> new Problem("there is no file " + file + " to replay"));
    try {
      Utf8.check(bytes);
      int mark = Utf8.markLength(bytes);
      List<String> lines = new String(bytes, mark, bytes.length - mark, UTF_8).lines().toList();
      return IntStream.range(0, lines.size())
          .filter(at -> !lines.get(at).isBlank())
          .mapToObj(at -> callIn(lines.get(at), at + 1))
          .distinct()
          .toList();
    } catch (Problem problem) {
      throw problem.in(file);
    }
  }

  private static ToolCall callIn(String line, int number) {
    Value call = Json.parseOrAbsent(line);
    Value arguments = call.get("arguments").or(Value.table());
    if (call.get("name") instanceof Value.Text name
        && arguments instanceof Value.Table
        && Set.of("name", "arguments").containsAll(call.members().keySet())) {
      return new ToolCall(name.text(), arguments, Set.of());
    }
    throw new Problem(
        "line "
            + number
            + " is not a call; write each on one line, as {\"name\": \"TOOL\", \"arguments\":"
            + " {...}}");
  }
}
