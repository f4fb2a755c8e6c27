import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The ten configs that a round starts from.
 *
 * @param claudeBytes about the size of Claude's
 * @param servers how many each has
 * @param codexProjects how many project tables Codex's has
 */
@SuppressWarnings("DefaultPackage")
record Configs(int claudeBytes, int servers, int codexProjects) {
  static final String CODEX = ".codex/config.toml";
  private static final String CLAUDE = ".claude.json";
  private static final String GROK = ".grok/config.toml";
  private static final String OPENCODE = ".config/opencode/opencode.jsonc";
  private static final List<String> JSON_CONFIGS =
      List.of(
          ".cursor/mcp.json",
          ".gemini/settings.json",
          ".gemini/config/mcp_config.json",
          ".pi/agent/mcp.json",
          ".copilot/mcp-config.json",
          ".qwen/settings.json");

  void writeAll(Path home) throws IOException {
    write(home.resolve(CLAUDE), claudeConfig());
    for (String file : JSON_CONFIGS) {
      write(home.resolve(file), "{\n" + jsonServers() + "\n}\n");
    }
    write(
        home.resolve(OPENCODE),
        "{\n  \"mcp\": {\n"
            + each(
                servers,
                ",\n",
                i ->
                    "    \"%s\": {\"type\": \"local\", \"command\": [\"uvx\", \"%1$s-mcp\"]}"
                        .formatted(name(i)))
            + "\n  }\n}\n");
    IntFunction<String> toml =
        i ->
            "[mcp_servers.%s]\ncommand = \"uvx\"\nargs = [\"%1$s-mcp\"]\nenv = { TOKEN = \"t\" }\n"
                .formatted(name(i));
    String project = "\n[projects.\"/home/dev/src/some/project%d\"]\ntrust_level = \"trusted\"\n";
    write(
        home.resolve(CODEX),
        each(servers, "\n", toml) + each(codexProjects, "", project::formatted));
    write(home.resolve(GROK), each(servers, "\n", toml));
  }

  /** Adds a line to each, so that a revert cannot simply put its backup back. */
  static void changeAll(Path home) throws IOException {
    for (String file :
        Stream.concat(JSON_CONFIGS.stream(), Stream.of(CLAUDE, CODEX, GROK, OPENCODE)).toList()) {
      Files.writeString(home.resolve(file), "\n", StandardOpenOption.APPEND);
    }
  }

  /** Like a real one, it is mostly the history of projects. */
  private String claudeConfig() {
    String history =
        each(
            50,
            ",\n",
            i ->
                "        {\n          \"display\": \"Explain why test %d fails, and don’t change anything yet\",\n          \"pastedContents\": {}\n        }"
                    .formatted(i));
    String projects =
        each(
            claudeBytes / (history.length() + 180),
            ",\n",
            i ->
                "    \"/src/project%d\": {\n      \"allowedTools\": [],\n      \"history\": [\n%s\n      ]\n    }"
                    .formatted(i, history));
    return "{\n  \"projects\": {\n" + projects + "\n  },\n" + jsonServers() + "\n}";
  }

  private String jsonServers() {
    return "  \"mcpServers\": {\n"
        + each(
            servers,
            ",\n",
            i ->
                "    \"%s\": {\"command\": \"uvx\", \"args\": [\"%1$s-mcp\"], \"env\": {\"TOKEN\": \"t\"}}"
                    .formatted(name(i)))
        + "\n  }";
  }

  static String name(int index) {
    return index == 0 ? "demo" : "other" + index;
  }

  private static String each(int count, String separator, IntFunction<String> text) {
    return IntStream.range(0, count).mapToObj(text).collect(Collectors.joining(separator));
  }

  static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
