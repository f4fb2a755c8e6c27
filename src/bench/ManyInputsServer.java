import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A server with one tool of very many required inputs, all of which the checkout narrows. */
@SuppressWarnings("DefaultPackage")
record ManyInputsServer(Path folder, int inputs) {
  static final List<Integer> SIZES = List.of(2_000, 20_000, 100_000);

  /** Commits the first version, and leaves the second in the working tree. */
  void create() throws IOException, InterruptedException {
    Configs.write(folder.resolve(".mcpswap.toml"), "command = ['sh', '{repo}/server.sh']\n");
    Configs.write(
        folder.resolve("server.sh"),
        """
        read -r line
        echo '{"jsonrpc":"2.0","id":1,"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}}}}'
        read -r line; read -r line
        cat "${0%/*}/tools.json"
        read -r line
        """);
    writeTools(100);
    String commit = "git init -q && git add -A && git -c user.name=b -c user.email=b commit -qm a";
    ProcessBuilder git = new ProcessBuilder("sh", "-c", commit).directory(folder.toFile());
    git.environment().keySet().retainAll(List.of("PATH"));
    if (git.inheritIO().start().waitFor() != 0) {
      throw new IllegalStateException("cannot commit in " + folder);
    }
    writeTools(99);
  }

  List<String> diff(String mcpswap) {
    return List.of(mcpswap, "diff", "--base", "HEAD");
  }

  /** Throws unless {@code output} reports every input. */
  void check(Path output) throws IOException {
    if (Files.readAllLines(output).stream().filter(line -> line.endsWith("99 (breaking)")).count()
        != inputs) {
      throw new IllegalStateException("diff did not do its work");
    }
  }

  private void writeTools(int maxLength) throws IOException {
    Configs.write(
        folder.resolve("tools.json"),
        """
        {"jsonrpc":"2.0","id":2,"result":{"tools":[{"name":"t","inputSchema":\
        {"type":"object","properties":{%s},"required":[%s]}}]}}
        """
            .formatted(
                forEach(":{\"type\":\"string\",\"maxLength\":" + maxLength + "}"), forEach("")));
  }

  private String forEach(String afterName) {
    return IntStream.range(0, inputs)
        .mapToObj(n -> "\"input" + n + "\"" + afterName)
        .collect(Collectors.joining(","));
  }
}
