package dev.mcpswap.core.cmdline;

import dev.mcpswap.core.Regex;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The words with which a relay's launch says that the server speaks HTTP: {@code URL} for one that
 * the user runs, and {@code URL FOLDER} before the command line of one that the relay starts.
 *
 * @param url may hold {@link #PORT}. Without a path, a started server's usual ones are tried
 * @param folder where the server is started; null if the user runs it
 */
public record Bridge(String url, @Nullable String folder) {
  /** Stands for a free port, in the URL and in the server's arguments and variables. */
  public static final String PORT = "{port}";

  public static final String ANY_PORT = "http://127.0.0.1:" + PORT;

  /** The entry's variable with the headers, one on each line. Any user can read a command line. */
  public static final String HEADERS = "MCPSWAP_HEADERS";

  /** The bridge that {@code launch} starts with, if any. */
  public static Optional<Bridge> at(List<String> launch) {
    return launch.isEmpty() || !Regex.matches(launch.get(0), "(?is)https?://.*")
        ? Optional.empty()
        : Optional.of(new Bridge(launch.get(0), launch.size() > 1 ? launch.get(1) : null));
  }

  /** How many of the first words of {@code launch} are a bridge's. */
  public static int lengthIn(List<String> launch) {
    return at(launch).map(bridge -> bridge.words().size()).orElse(0);
  }

  public List<String> words() {
    return folder == null ? List.of(url) : List.of(url, folder);
  }

  /** The headers in a value of {@link #HEADERS}. */
  public static Map<String, String> headersIn(String lines) {
    Map<String, String> headers = new LinkedHashMap<>();
    lines
        .lines()
        .map(line -> line.split(":", 2))
        .filter(parts -> parts.length == 2)
        .forEach(parts -> headers.put(parts[0].strip(), parts[1].strip()));
    return headers;
  }

  /** The value of {@link #HEADERS} for {@code headers}. */
  public static String linesOf(Map<String, String> headers) {
    return headers.entrySet().stream()
        .map(header -> header.getKey() + ": " + header.getValue())
        .collect(Collectors.joining("\n"));
  }
}
