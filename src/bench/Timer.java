import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Times whole processes, in a scratch home and with no other variable than PATH. */
@SuppressWarnings("DefaultPackage")
record Timer(Path work, Map<String, String> env) {
  /** One run: its time and its processor time in milliseconds, and its peak memory. */
  record Sample(double millis, double cpuMillis, double megabytes) {}

  Sample time(List<String> command, Path folder) throws IOException, InterruptedException {
    // Otherwise one run's fsync would pay for what was written before it.
    run("sync", "-f", work.toString());
    Path usage = work.resolve("usage");
    ProcessBuilder builder =
        new ProcessBuilder("/usr/bin/time", "-f", "%U %S %M", "-o", usage.toString());
    builder.command().addAll(command);
    builder.environment().clear();
    builder.environment().putAll(env);
    builder.directory(folder.toFile()).redirectErrorStream(true).redirectOutput(output().toFile());
    long start = System.nanoTime();
    if (builder.start().waitFor() != 0) {
      throw new IllegalStateException(command + " failed:\n" + Files.readString(output()));
    }
    double millis = (System.nanoTime() - start) / 1e6;
    String[] used = Files.readString(usage).strip().split(" ", -1);
    return new Sample(
        millis,
        (Double.parseDouble(used[0]) + Double.parseDouble(used[1])) * 1000,
        Long.parseLong(used[2]) * 1024 / 1e6);
  }

  /** What the last timed run printed. */
  Path output() {
    return work.resolve("output");
  }

  static void run(String... command) throws IOException, InterruptedException {
    if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
      throw new IllegalStateException(List.of(command) + " failed");
    }
  }

  static double median(List<Sample> samples, ToDoubleFunction<Sample> measure) {
    return samples.stream().mapToDouble(measure).sorted().toArray()[samples.size() / 2];
  }
}
