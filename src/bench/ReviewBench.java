import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A repeated diff of a pull request that changes every answer of a server on the official SDK. */
@SuppressWarnings("DefaultPackage")
record ReviewBench(Path work, Path tools, Timer timer) {
  private static final int CALLS = 100;
  static final String SERVER =
      """
      const sdk = "%s/npm/node_modules/@modelcontextprotocol/sdk/dist/cjs/server/";
      const server = new (require(sdk + "mcp.js").McpServer)({ name: "bench", version: "1" });
      server.registerTool("find", { annotations: { readOnlyHint: true } }, () => ({
        content: [{ type: "text", text: `before, at ${process.hrtime.bigint()}` }],
      }));
      server.connect(new (require(sdk + "stdio.js").StdioServerTransport)());
      """;
  private static final String OPENING =
      """
      {"jsonrpc":"2.0","id":"a","method":"initialize","params":{"protocolVersion":"2025-06-18",\
      "capabilities":{},"clientInfo":{"name":"bench","version":"1"}}}
      {"jsonrpc":"2.0","id":"b","method":"tools/list"}
      """;

  void measure(int rounds) throws IOException, InterruptedException {
    Path folder = work.resolve("reviewed");
    create(folder);
    String diff = "exec " + work + "/prefix/bin/mcpswap diff --pr 1 --base main --yes";
    Map<String, String> scripts = new LinkedHashMap<>();
    scripts.put("one start", "exec node server.js <../opening");
    scripts.put("its calls", "cat ../opening ../requests | node server.js");
    scripts.put("diff", diff);
    scripts.put("--replay", diff + " --replay ../calls");

    Map<String, List<Timer.Sample>> samples = new LinkedHashMap<>();
    // The first round fetches and builds.
    for (int round = 0; round <= rounds; round++) {
      for (Map.Entry<String, String> script : scripts.entrySet()) {
        Timer.Sample sample = timer.time(List.of("sh", "-c", script.getValue()), folder);
        if (round > 0) {
          samples.computeIfAbsent(script.getKey(), name -> new ArrayList<>()).add(sample);
        }
      }
      if (!Files.readString(timer.output()).contains(CALLS + " differences")) {
        throw new IllegalStateException("diff did not replay the calls");
      }
    }
    samples.forEach(
        (name, own) ->
            System.out.printf(
                "%-24s %-10s %6.0f%n",
                "a pull request again", name, Timer.median(own, Timer.Sample::millis)));
    System.out.println();
  }

  private void create(Path folder) throws IOException, InterruptedException {
    String call = "{\"name\":\"find\",\"arguments\":{\"n\":%1$d}}";
    Configs.write(work.resolve("opening"), OPENING);
    Configs.write(work.resolve("calls"), lines(call));
    Configs.write(
        work.resolve("requests"),
        lines(
            "{\"jsonrpc\":\"2.0\",\"id\":%1$d,\"method\":\"tools/call\",\"params\":" + call + "}"));
    Configs.write(folder.resolve("server.js"), SERVER.formatted(tools));
    Configs.write(
        folder.resolve(".mcpswap.toml"),
        "build = 'sleep 2; cp server.js built.js'\ncommand = ['node', '{repo}/built.js']\n");
    String publish =
        """
        git() { command git -c user.name=b -c user.email=b "$@"; }
        git init -q --bare ../origin.git && git init -q && git remote add origin ../origin.git
        git add -A && git commit -qm a && git push -q origin HEAD:refs/heads/main
        sed -i s/before/after/ server.js && git commit -qam b && git push -q origin HEAD:refs/pull/1/head
        """;
    timer.time(List.of("sh", "-ec", publish), folder);
  }

  private static String lines(String format) {
    return IntStream.range(0, CALLS)
        .mapToObj(n -> format.formatted(n) + "\n")
        .collect(Collectors.joining());
  }
}
