package dev.mcpswap.command.inspect;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.ToolchainVariables;
import dev.mcpswap.host.git.Git;
import dev.mcpswap.splice.json.Json;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells the name of a field from a key that is data, such as a user's name. A name is one of the
 * protocol's, or stands in the server's definitions or its committed files, so it gives nothing
 * away in a comment.
 */
final class FieldNames implements Predicate<String> {
  private static final String OF_THE_PROTOCOL =
      "content|structuredContent|type|text|data|blob|mimeType|resource|uri|annotations|error";

  /** Each costs a search of the checkout. */
  private static final int MAX_SEARCHES = 30;

  private final Host host;
  private final String definitions;
  private final @Nullable Path checkout;
  private final Map<String, Boolean> searched = new HashMap<>();

  FieldNames(Host host, List<Value> tools, @Nullable Path checkout) {
    this.host = host.withEnv(ToolchainVariables.among(host.env(), Set.of()));
    this.definitions = Json.compact(Value.array(tools));
    this.checkout = checkout;
  }

  @Override
  public boolean test(String key) {
    if (!Regex.matches(key, "[A-Za-z_][\\w-]{0,39}")) {
      return false;
    }
    return Regex.matches(key, OF_THE_PROTOCOL)
        || definitions.contains('"' + key + "\":")
        || (searched.size() < MAX_SEARCHES
            ? searched.computeIfAbsent(key, this::isCommitted)
            : searched.getOrDefault(key, false));
  }

  /** A file of calls may be committed too, and holds arguments. */
  private boolean isCommitted(String key) {
    Path folder = checkout;
    return folder != null
        && Git.around(folder, host)
            .filter(
                git ->
                    git.run(folder, "grep", "-qwFI", "-e", key, "--", ".", ":!*.jsonl").succeeded())
            .isPresent();
  }
}
