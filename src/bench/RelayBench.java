import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What {@code --watch} costs, beside the same server started directly. */
@SuppressWarnings("DefaultPackage")
record RelayBench(Path work, Path tools, Map<String, String> env) {
  private static final int CALLS = 200;
  private static final Duration IDLE = Duration.ofSeconds(30);

  /** A connection to a server, or to a relay. */
  private record Peer(Process process, BufferedReader in) {
    String ask(String method) throws IOException {
      String request =
          "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"" + method + "\",\"params\":{}}\n";
      process.getOutputStream().write(request.getBytes(UTF_8));
      process.getOutputStream().flush();
      String line = in.readLine();
      while (!line.contains("\"id\":1,")) {
        line = in.readLine();
      }
      return line;
    }

    void close() throws Exception {
      process.getOutputStream().close();
      process.waitFor();
    }
  }

  private interface Work {
    void run() throws Exception;
  }

  void measure(int files, int rounds) throws Exception {
    TypeScriptServer server = new TypeScriptServer(work.resolve("watched-" + files));
    Path folder = server.folder();
    server.create(tools.resolve("node-builds/node_modules/typescript"));
    server.edit(0);
    Configs.write(folder.resolve(".gitignore"), "dist\nnode_modules\n");
    for (int i = 0; i < files - 3; i++) {
      Configs.write(folder.resolve("docs/" + i / 20 + "/" + i + ".md"), "text\n".repeat(400));
    }
    List<String> entry = swap("prefix", folder, "--watch");
    List<String> launch = entry.subList(entry.indexOf("--") + 1, entry.size());

    Peer relay = connect(folder, entry);
    Peer direct = connect(folder, launch);
    List<Double> relayed = new ArrayList<>();
    List<Double> plain = new ArrayList<>();
    for (int i = 0; i < CALLS; i++) {
      relayed.add(millis(() -> relay.ask("tools/call")));
      plain.add(millis(() -> direct.ask("tools/call")));
    }
    direct.close();
    report(files, "a call, ms", median(relayed), median(plain));
    measureEdits(files, server, relay, launch, rounds);
    measureIdle(files, relay.process());
    ProcessHandle running =
        relay
            .process()
            .children()
            .filter(child -> child.info().command().orElse("").endsWith("node"))
            .findFirst()
            .orElseThrow();
    relay.process().getOutputStream().close();
    double ending =
        millis(
            () -> {
              while (running.isAlive()) {
                Thread.sleep(1);
              }
            });
    report(files, "from EOF to no server, ms", ending, Double.NaN);
    relay.close();
  }

  /** From the relay's start to its answer to {@code initialize}, in turn with release 0.2.0. */
  void measureFirstAnswer(int rounds) throws Exception {
    Map<String, List<String>> entries = new LinkedHashMap<>();
    Map<String, List<Double>> times = new LinkedHashMap<>();
    for (String release : List.of("prefix", "earlier")) {
      Path folder = work.resolve("first-" + release);
      TypeScriptServer server = new TypeScriptServer(folder);
      server.create(tools.resolve("node-builds/node_modules/typescript"));
      server.edit(0);
      Configs.write(folder.resolve(".gitignore"), "dist\nnode_modules\n");

      entries.put(release, withHomeBeside(folder).swap(release, folder, "--watch"));
    }
    for (int round = 0; round < rounds; round++) {
      for (String release : entries.keySet()) {
        Path folder = work.resolve("first-" + release);

        long start = System.nanoTime();
        Peer relay = withHomeBeside(folder).connect(folder, entries.get(release));
        times
            .computeIfAbsent(release, any -> new ArrayList<>())
            .add((System.nanoTime() - start) / 1e6);
        relay.close();
      }
    }
    System.out.printf(
        "the relay's first answer: %.0f ms, and %.0f ms in 0.2.0%n%n",
        median(times.get("prefix")), median(times.get("earlier")));
  }

  /** Each release has its own format of the state. */
  private RelayBench withHomeBeside(Path folder) {
    return new RelayBench(work, tools, Map.of("HOME", folder + "-home", "PATH", env.get("PATH")));
  }

  /** A server that speaks only HTTP, through the bridge and on a connection of its own. */
  void measureBridge() throws Exception {
    Path folder = work.resolve("bridged");
    Configs.write(
        folder.resolve("package.json"), "{\"name\": \"demo-mcp\", \"main\": \"server.js\"}");
    Configs.write(folder.resolve(".gitignore"), "node_modules\n");
    Configs.write(
        folder.resolve("server.js"),
        """
        const result = { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "demo", version: "1" }, tools: [] };
        require("http").createServer(async (request, response) => {
          const { id } = JSON.parse((await require("stream/consumers").text(request)) || "{}");
          response.writeHead(id === undefined ? 405 : 200, { "content-type": "application/json" });
          response.end(JSON.stringify({ jsonrpc: "2.0", id, result }) + "\\n");
        }).listen(process.env.PORT ?? 3000, "127.0.0.1", () => console.log("listening"));
        """);
    for (int i = 0; i < 97; i++) {
      Configs.write(folder.resolve("docs/" + i / 20 + "/" + i + ".md"), "text\n".repeat(400));
    }
    Process server = start(folder, List.of(tools + "/conda/bin/node", "server.js")).start();
    server.inputReader(UTF_8).readLine();
    for (String option : List.of("--watch", "--no-watch")) {
      Peer relay = connect(folder, swap("prefix", folder, option));
      List<Double> relayed = new ArrayList<>();
      List<Double> plain = new ArrayList<>();
      try (Socket direct = new Socket(InetAddress.getLoopbackAddress(), 3000)) {
        BufferedReader in =
            new BufferedReader(new InputStreamReader(direct.getInputStream(), UTF_8));
        for (int i = 0; i < CALLS; i++) {
          relayed.add(millis(() -> relay.ask("tools/call")));
          plain.add(
              millis(
                  () -> {
                    direct
                        .getOutputStream()
                        .write(
                            "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: 8\r\n\r\n{\"id\":1}"
                                .getBytes(UTF_8));
                    while (!in.readLine().contains("\"id\":1,")) {
                      // The headers, and the end of the answer before.
                    }
                  }));
        }
      }
      report(100, "HTTP, " + option + ", ms", median(relayed), median(plain));
      relay.close();
    }
    server.destroy();
  }

  /** Swaps Gemini to the checkout, and returns its entry's command line. */
  private List<String> swap(String release, Path folder, String option) throws Exception {
    // The record of an earlier swap would make the new config a conflict.
    run(folder, work + "/" + release + "/bin/mcpswap", "revert");
    Path config = Path.of(env.get("HOME"), ".gemini/settings.json");
    Configs.write(config, "{}");
    run(folder, "git", "init", "-q");
    run(folder, "git", "add", ".");
    run(folder, work + "/" + release + "/bin/mcpswap", "use-local", option, "--cli", "gemini");
    // The entry's command and arguments are the only strings that no colon follows.
    return Pattern.compile("\"([^\"]*)\"(:?)")
        .matcher(Files.readString(config))
        .results()
        .filter(string -> string.group(2).isEmpty())
        .map(string -> string.group(1))
        .toList();
  }

  private void measureEdits(
      int files, TypeScriptServer server, Peer relay, List<String> launch, int rounds)
      throws Exception {
    List<Double> relayed = new ArrayList<>();
    List<Double> byHand = new ArrayList<>();
    for (int round = 1; round <= rounds; round++) {
      String edition = server.edit(round);
      relayed.add(
          millis(
              () -> {
                if (!relay.ask("tools/call").contains(edition)) {
                  throw new IllegalStateException("the call met old code");
                }
              }));
      byHand.add(
          millis(
              () -> {
                run(server.folder(), tools + "/conda/bin/npm", "run", "build");
                connect(server.folder(), launch).process().destroy();
              }));
    }
    report(files, "from edit to answer, ms", median(relayed), median(byHand));
  }

  private static void measureIdle(int files, Process relay) throws Exception {
    Thread.sleep(2000);
    Duration before = relay.info().totalCpuDuration().orElseThrow();
    Thread.sleep(IDLE.toMillis());
    Duration used = relay.info().totalCpuDuration().orElseThrow().minus(before);
    report(files, "idle, % of a core", 100.0 * used.toMillis() / IDLE.toMillis(), Double.NaN);
    String status = Files.readString(Path.of("/proc/" + relay.pid() + "/status"));
    long kibibytes = Long.parseLong(status.replaceFirst("(?s).*VmRSS:\\s*(\\d+).*", "$1"));
    report(files, "idle, resident MB", kibibytes * 1024 / 1e6, Double.NaN);
  }

  private Peer connect(Path folder, List<String> command) throws IOException {
    Process process = start(folder, command).start();
    Peer peer = new Peer(process, process.inputReader(UTF_8));
    peer.ask("initialize");
    return peer;
  }

  private void run(Path folder, String... command) throws Exception {
    Process process = start(folder, List.of(command)).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IllegalStateException(List.of(command) + " failed:\n" + output);
    }
  }

  private ProcessBuilder start(Path folder, List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().clear();
    builder.environment().putAll(env);
    return builder;
  }

  private static void report(int files, String what, double relayed, double direct) {
    System.out.printf(
        "%-24s %-26s %8.2f%s%n",
        "watching " + files + " files",
        what,
        relayed,
        Double.isNaN(direct)
            ? ""
            : String.format(", directly %.2f, added %.2f", direct, relayed - direct));
  }

  private static double millis(Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e6;
  }

  private static double median(List<Double> samples) {
    return samples.stream().sorted().toList().get(samples.size() / 2);
  }
}
