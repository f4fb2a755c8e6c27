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

  /** add-mcp's names for the CLIs that both tools know: all but qwen. */
  private static final String SHARED_CLIS =
      "claude-code codex cursor gemini-cli grok-build antigravity opencode pi github-copilot-cli";

  private record Sample(double millis, double megabytes) {}

  private final Path work;
  private final Path tools;
  private final String java;
  private final Path home;
  private final Path repo;

  private Bench(Path work, Path tools, String java) {
    this.work = work;
    this.tools = tools;
    this.java = java;
    this.home = work.resolve("home");
    this.repo = work.resolve("demo-mcp");
  }

  public static void main(String[] args) throws Exception {
    Bench bench = new Bench(Path.of(args[0]), Path.of(args[1]), args[2]);
    int rounds = Integer.parseInt(args[3]);
    bench.prepare();
    System.out.printf(
        "Medians of %d rounds; Java %s, %d cores%n%n",
        rounds, Runtime.version(), Runtime.getRuntime().availableProcessors());
    if (args[4].matches("all|configs")) {
      bench.measureConfigs(rounds);
    }
    if (args[4].matches("all|diff")) {
      bench.measureDiff(rounds);
    }
    if (args[4].matches("all|repeat")) {
      bench.measureRepeat(rounds);
    }
    if (args[4].matches("all|watch")) {
      RelayBench relay = new RelayBench(bench.work, bench.tools, bench.env());
      relay.measure(100, rounds);
      relay.measure(10_000, rounds);
    }
  }

  private void measureConfigs(int rounds) throws Exception {
    System.out.printf(
        "%-24s %-10s %6s %7s %8s %10s%n",
        "configs", "run", "ms", "peak MB", "x floor", "x add-mcp");
    measure("100 KB", 100_000, 5, rounds);
    measure("5 MB", 5_000_000, 5, rounds);
    measure("50 MB", 50_000_000, 5, rounds);
    measure("100 KB, 100 servers", 100_000, 100, rounds);
    measure("100 KB, 1000 servers", 100_000, 1000, rounds);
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
    Files.createDirectories(work.resolve("bin"));
    for (String binary : BINARIES) {
      Files.createSymbolicLink(work.resolve("bin").resolve(binary), Path.of("/bin/true"));
    }
  }

  private void measure(String label, int claudeBytes, int servers, int rounds) throws Exception {
    String mcpswap = work + "/prefix/bin/mcpswap";
    List<String> addMcp =
        new ArrayList<>(
            List.of(
                tools + "/npm/node_modules/.bin/add-mcp",
                tools + "/conda/bin/uv run --project " + repo + " demo-mcp",
                "-g",
                "-y",
                "-n",
                "demo"));
    List.of(SHARED_CLIS.split(" ")).forEach(cli -> addMcp.addAll(List.of("-a", cli)));
    Map<String, List<String>> runs = new LinkedHashMap<>();
    runs.put(
        "floor",
        List.of(
            java,
            "@" + work + "/prefix/lib/mcpswap/jvm.options",
            "-XX:+UseG1GC",
            "-cp",
            work.toString(),
            "Floor"));
    runs.put("dry run", List.of(mcpswap, "use-local", "--dry-run"));
    runs.put("use-local", List.of(mcpswap, "use-local", "--no-build", "--no-preflight"));
    runs.put("status", List.of(mcpswap, "status"));
    runs.put("revert", List.of(mcpswap, "revert"));
    runs.put("add-mcp", addMcp);

    Map<String, List<Sample>> samples = new LinkedHashMap<>();
    String claude = Configs.claudeConfig(claudeBytes, servers);
    // The first round only warms the caches.
    for (int round = 0; round <= rounds; round++) {
      Configs.writeAll(home, claude, servers);
      for (Map.Entry<String, List<String>> run : runs.entrySet()) {
        Sample sample = time(run.getValue(), repo);
        if (round > 0) {
          samples.computeIfAbsent(run.getKey(), name -> new ArrayList<>()).add(sample);
        }
        boolean swapped = List.of("use-local", "status", "add-mcp").contains(run.getKey());
        if (Files.readString(home.resolve(".codex/config.toml")).contains("--project") != swapped) {
          throw new IllegalStateException(run.getKey() + " did not do its work");
        }
      }
    }
    samples.forEach(
        (name, own) ->
            System.out.printf(
                "%-24s %-10s %6.0f %7.0f %8.2f %10.2f%n",
                label,
                name,
                median(own),
                own.stream().mapToDouble(Sample::megabytes).max().orElseThrow(),
                median(own) / median(samples.get("floor")),
                median(own) / median(samples.get("add-mcp"))));
    System.out.println();
  }

  /** An edit, and then use-local again, against what the developer would do by hand. */
  private void measureRepeat(int rounds) throws Exception {
    TypeScriptServer server = new TypeScriptServer(work.resolve("typescript"));
    server.create(tools.resolve("node-builds/node_modules/typescript"));
    Configs.writeAll(home, Configs.claudeConfig(100_000, 5), 5);
    Map<String, List<String>> runs = new LinkedHashMap<>();
    runs.put("use-local", List.of(work + "/prefix/bin/mcpswap", "use-local"));
    runs.put("one start", server.start());
    runs.put("own build", List.of("npm", "run", "build"));

    Map<String, List<Sample>> samples = new LinkedHashMap<>();
    // The first round installs.
    for (int round = 0; round <= rounds; round++) {
      String edition = server.edit(round);
      for (Map.Entry<String, List<String>> run : runs.entrySet()) {
        Sample sample = time(run.getValue(), server.folder());
        if (round > 0) {
          samples.computeIfAbsent(run.getKey(), name -> new ArrayList<>()).add(sample);
        }
        if (run.getKey().equals("one start")
            && !Files.readString(work.resolve("output")).contains(edition)) {
          throw new IllegalStateException("use-local did not rebuild");
        }
      }
    }
    samples.forEach(
        (name, own) ->
            System.out.printf("%-24s %-10s %6.0f%n", "after an edit", name, median(own)));
    double target = median(samples.get("own build")) + median(samples.get("one start")) + 1000;
    System.out.printf(
        "%-24s %-10s %6.0f %s%n",
        "build + start + 1 s",
        "target",
        target,
        median(samples.get("use-local")) <= target ? "met" : "missed");
  }

  /** diff --base, for a tool with more and more inputs. */
  private void measureDiff(int rounds) throws Exception {
    for (int inputs : ManyInputsServer.SIZES) {
      ManyInputsServer server = new ManyInputsServer(work.resolve("inputs-" + inputs), inputs);
      server.create();
      List<Sample> samples = new ArrayList<>();
      for (int round = 0; round < rounds; round++) {
        samples.add(time(server.diff(work + "/prefix/bin/mcpswap"), server.folder()));
        server.check(work.resolve("output"));
      }
      System.out.printf(
          "%-24s %-10s %6.0f %7.0f%n",
          inputs + " inputs",
          "diff",
          median(samples),
          samples.stream().mapToDouble(Sample::megabytes).max().orElseThrow());
    }
    System.out.println();
  }

  private Sample time(List<String> command, Path folder) throws Exception {
    // Otherwise one run's fsync would pay for what was written before it.
    new ProcessBuilder("sync", "-f", work.toString()).start().waitFor();
    Path memory = work.resolve("memory");
    Path output = work.resolve("output");
    ProcessBuilder builder =
        new ProcessBuilder("/usr/bin/time", "-f", "%M", "-o", memory.toString());
    builder.command().addAll(command);
    builder.environment().clear();
    builder.environment().putAll(env());
    builder.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(output.toFile());
    long start = System.nanoTime();
    if (builder.start().waitFor() != 0) {
      throw new IllegalStateException(command + " failed:\n" + Files.readString(output));
    }
    return new Sample(
        (System.nanoTime() - start) / 1e6,
        Long.parseLong(Files.readString(memory).strip()) * 1024 / 1e6);
  }

  private Map<String, String> env() {
    return Map.of(
        "HOME",
        home.toString(),
        "PATH",
        work + "/bin:" + Path.of(java).getParent() + ":" + tools + "/conda/bin:/usr/bin:/bin");
  }

  private static double median(List<Sample> samples) {
    return samples.stream().mapToDouble(Sample::millis).sorted().toArray()[samples.size() / 2];
  }
}
