import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The measurements of scripts/bench. Every round starts from the same files, already on disk. */
@SuppressWarnings("DefaultPackage")
final class Bench {
  private static final List<String> BINARIES =
      List.of(
          "claude",
          "codex",
          "cursor-agent",
          "gemini",
          "grok",
          "agy",
          "opencode",
          "pi",
          "copilot",
          "qwen");

  private final Path work;
  private final Path tools;
  private final Timer timer;
  private final Path home;
  private final Path repo;

  private Bench(Path work, Path tools, String java) {
    this.work = work;
    this.tools = tools;
    this.home = work.resolve("home");
    this.repo = work.resolve("demo-mcp");
    String path =
        work + "/bin:" + Path.of(java).getParent() + ":" + tools + "/conda/bin:/usr/bin:/bin";
    this.timer = new Timer(work, Map.of("HOME", home.toString(), "PATH", path));
  }

  public static void main(String[] args) throws Exception {
    Bench bench = new Bench(Path.of(args[0]), Path.of(args[1]), args[2]);
    int rounds = Integer.parseInt(args[3]);
    bench.prepare();
    System.out.printf(
        "Medians of %d rounds; Java %s, %d cores%n%n",
        rounds, Runtime.version(), Runtime.getRuntime().availableProcessors());
    ConfigBench configs = new ConfigBench(bench.timer, bench.home, bench.repo, rounds);
    if (args[4].matches("all|start")) {
      configs.measureStarts();
      new RelayBench(bench.work, bench.tools, bench.timer.env()).measureFirstAnswer(rounds * 10);
    }
    if (args[4].matches("all|configs")) {
      configs.measureSizes();
    }
    if (args[4].matches("all|reverts")) {
      configs.measureReverts();
    }
    if (args[4].matches("all|diff")) {
      bench.measureDiff(rounds);
    }
    if (args[4].matches("all|review")) {
      new ReviewBench(bench.work, bench.tools, bench.timer).measure(rounds);
    }
    if (args[4].matches("all|agents")) {
      new AgentBench(bench.work, bench.tools, bench.timer).measure(rounds);
    }
    if (args[4].matches("all|repeat")) {
      bench.measureRepeat(rounds);
    }
    if (args[4].matches("all|watch")) {
      RelayBench relay = new RelayBench(bench.work, bench.tools, bench.timer.env());
      relay.measure(100, rounds);
      relay.measure(10_000, rounds);
    }
    if (args[4].matches("all|bridge")) {
      new RelayBench(bench.work, bench.tools, bench.timer.env()).measureBridge();
    }
  }

  private void prepare() throws IOException {
    Configs.write(
        repo.resolve("pyproject.toml"),
        """
        [project]
        name = "demo-mcp"
        scripts = { demo-mcp = "demo:main" }
        [build-system]
        requires = []
        """);
    Files.createDirectories(home);
    Files.createDirectories(work.resolve("bin"));
    for (String binary : BINARIES) {
      Files.createSymbolicLink(work.resolve("bin").resolve(binary), Path.of("/bin/true"));
    }
  }

  /** An edit, and then use-local again, against what the developer would do by hand. */
  private void measureRepeat(int rounds) throws Exception {
    TypeScriptServer server = new TypeScriptServer(work.resolve("typescript"));
    server.create(tools.resolve("node-builds/node_modules/typescript"));
    new Configs(100_000, 5, 0).writeAll(home);
    Map<String, List<String>> runs = new LinkedHashMap<>();
    runs.put("use-local", List.of(work + "/prefix/bin/mcpswap", "use-local"));
    runs.put("call", List.of(work + "/prefix/bin/mcpswap", "call", "any"));
    runs.put(
        "noisy",
        List.of(
            work + "/prefix/bin/mcpswap",
            "tools",
            "--command",
            "sh",
            "--",
            "-c",
            "yes a line of a log | head -c 100000000 >&2; exec node dist/server.js"));
    runs.put("one start", server.start());
    runs.put("own build", List.of("npm", "run", "build"));

    Map<String, List<Timer.Sample>> samples = new LinkedHashMap<>();
    // The first round installs.
    for (int round = 0; round <= rounds; round++) {
      String edition = server.edit(round);
      for (Map.Entry<String, List<String>> run : runs.entrySet()) {
        Timer.Sample sample = timer.time(run.getValue(), server.folder());
        if (round > 0) {
          samples.computeIfAbsent(run.getKey(), name -> new ArrayList<>()).add(sample);
        }
        if (run.getKey().equals("one start")
            && !Files.readString(timer.output()).contains(edition)) {
          throw new IllegalStateException("use-local did not rebuild");
        }
      }
    }
    samples.forEach(
        (name, own) ->
            System.out.printf(
                "%-24s %-10s %6.0f%n",
                "after an edit", name, Timer.median(own, Timer.Sample::millis)));
    System.out.println();
  }

  /** diff --base, for a tool with more and more inputs. */
  private void measureDiff(int rounds) throws Exception {
    for (int inputs : ManyInputsServer.SIZES) {
      ManyInputsServer server = new ManyInputsServer(work.resolve("inputs-" + inputs), inputs);
      server.create();
      List<Timer.Sample> samples = new ArrayList<>();
      for (int round = 0; round < rounds; round++) {
        samples.add(timer.time(server.diff(work + "/prefix/bin/mcpswap"), server.folder()));
        server.check(timer.output());
      }
      System.out.printf(
          "%-24s %-10s %6.0f %7.0f%n",
          inputs + " inputs",
          "diff",
          Timer.median(samples, Timer.Sample::millis),
          Timer.median(samples, Timer.Sample::megabytes));
    }
    System.out.println();
  }
}
