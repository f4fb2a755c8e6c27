import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** What configs cost as they grow, in this clone and in an earlier release, which take turns. */
@SuppressWarnings("DefaultPackage")
record ConfigBench(Timer timer, Path home, Path repo, int rounds) {
  private static final String SWAP = "use-local --no-build --no-preflight";
  private static final List<String> COMMANDS = List.of(SWAP, "status", "revert");
  private static final String EARLIER = "earlier";
  private static final String ARCHIVE = "prefix";

  /** Runs this short differ by a few percent, which takes many rounds to see. */
  private static final int MORE_ROUNDS_IF_SMALL = 10;

  /** Fills the empty home for a round of one release. */
  private interface Setup {
    void write(String release) throws Exception;
  }

  /** Usual configs, in each form in which mcpswap can be installed. */
  void measureStarts() throws Exception {
    printHeading();
    for (String form : List.of(ARCHIVE, "npm", "portable")) {
      measure(
          form.equals(ARCHIVE) ? "archive" : form,
          form,
          release -> new Configs(100_000, 5, 0).writeAll(home),
          COMMANDS,
          rounds * MORE_ROUNDS_IF_SMALL);
    }
  }

  void measureSizes() throws Exception {
    printHeading();
    measureSize("5 MB of JSON", new Configs(5_000_000, 5, 0), rounds);
    measureSize("50 MB of JSON", new Configs(50_000_000, 5, 0), rounds);
    measureSize("200 KB of TOML", new Configs(100_000, 5, 3_000), rounds);
    measureSize("2 MB of TOML", new Configs(100_000, 5, 30_000), rounds);
    measureSize("100 servers", new Configs(100_000, 100, 0), rounds);
    measureSize("1,000 servers", new Configs(100_000, 1000, 0), rounds);
  }

  /** One revert of many servers in all ten configs, untouched and after an agent has saved each. */
  void measureReverts() throws Exception {
    printHeading();
    for (int servers : List.of(5, 50)) {
      for (String release : List.of(ARCHIVE, EARLIER)) {
        emptyHome();
        new Configs(100_000, servers, 0).writeAll(home);
        for (int i = 0; i < servers; i++) {
          time(release, SWAP + " --server " + Configs.name(i));
        }
        Timer.run("rm", "-rf", swapped(release));
        Timer.run("cp", "-a", home.toString(), swapped(release));
      }
      Setup untouched = release -> Timer.run("cp", "-a", swapped(release) + "/.", home.toString());
      measure(servers * 10 + " swaps", ARCHIVE, untouched, List.of("revert"), rounds);
      Setup saved =
          release -> {
            untouched.write(release);
            Configs.changeAll(home);
          };
      measure(servers * 10 + " swaps, saved", ARCHIVE, saved, List.of("revert"), rounds);
    }
  }

  private void measureSize(String label, Configs configs, int count) throws Exception {
    measure(label, ARCHIVE, release -> configs.writeAll(home), COMMANDS, count);
  }

  private void measure(String label, String own, Setup setup, List<String> commands, int count)
      throws Exception {
    List<String> releases = List.of(own, EARLIER);
    Map<String, List<Timer.Sample>> samples = new LinkedHashMap<>();
    // The first round only warms the caches.
    for (int round = 0; round <= count; round++) {
      for (int turn = 0; turn < releases.size(); turn++) {
        String release = releases.get((round + turn) % releases.size());
        emptyHome();
        setup.write(release);
        for (String command : commands) {
          Timer.Sample sample = time(release, command);
          if (round > 0) {
            samples.computeIfAbsent(release + command, key -> new ArrayList<>()).add(sample);
          }
          boolean isSwapped = Files.readString(home.resolve(Configs.CODEX)).contains("--project");
          if (isSwapped == command.equals("revert")) {
            throw new IllegalStateException(command + " did not do its work");
          }
        }
      }
    }
    for (String command : commands) {
      print(
          label,
          command,
          samples.get(releases.get(0) + command),
          samples.get(releases.get(1) + command));
    }
    System.out.println();
  }

  private static void printHeading() {
    System.out.printf("%30s %-21s %-21s %s%n", "", "this clone", "0.2.0", "ratios");
    String columns = "    ms CPU ms     MB ";
    System.out.printf("%29s %s %s  time   CPU%n", "", columns, columns);
  }

  private static void print(
      String label, String command, List<Timer.Sample> now, List<Timer.Sample> earlier) {
    List<Timer.Sample> ratios =
        IntStream.range(0, now.size())
            .mapToObj(
                i ->
                    new Timer.Sample(
                        now.get(i).millis() / earlier.get(i).millis(),
                        now.get(i).cpuMillis() / earlier.get(i).cpuMillis(),
                        now.get(i).megabytes() / earlier.get(i).megabytes()))
            .toList();
    System.out.printf(
        "%-18s %-10s %s  %s  %5.2f %5.2f%n",
        label,
        command.replaceFirst(" .*", ""),
        medians(now),
        medians(earlier),
        Timer.median(ratios, Timer.Sample::millis),
        Timer.median(ratios, Timer.Sample::cpuMillis));
  }

  private static String medians(List<Timer.Sample> samples) {
    return String.format(
        "%6.0f %6.0f %6.0f",
        Timer.median(samples, Timer.Sample::millis),
        Timer.median(samples, Timer.Sample::cpuMillis),
        Timer.median(samples, Timer.Sample::megabytes));
  }

  private Timer.Sample time(String release, String arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(timer.work() + "/" + release + "/bin/mcpswap"));
    command.addAll(List.of(arguments.split(" ")));
    return timer.time(command, repo);
  }

  private String swapped(String release) {
    return timer.work() + "/swapped-by-" + release;
  }

  private void emptyHome() throws Exception {
    Timer.run("rm", "-rf", home.toString());
    Files.createDirectory(home);
  }
}
