package dev.mcpswap.config.layers;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.process.ChildProcess;
import dev.mcpswap.splice.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whether an agent is too old to read its MCP config without an adapter. */
public final class AdapterCheck {
  private static final Pattern VERSION = Pattern.compile("(\\d{1,6})\\.(\\d{1,6})");

  private AdapterCheck() {}

  static boolean isInstalled(InstalledAgent agent, Host host) {
    CLIInfo.Adapter adapter = agent.cli().adapter();
    return adapter != null && Files.isDirectory(InstalledAgent.pathOf(adapter.folder(), host));
  }

  /**
   * What is missing, if anything.
   *
   * @param mayAsk whether to run the agent for its version if its package does not tell
   */
  public static Optional<String> unmet(InstalledAgent agent, Host host, boolean mayAsk) {
    CLIInfo.Adapter adapter = agent.cli().adapter();
    Path binary = agent.binary();
    if (adapter == null || binary == null || isInstalled(agent, host)) {
      return Optional.empty();
    }
    String since = adapter.builtInSince();
    String why = " is older than " + since + ", and reads no MCP config without " + adapter.name();
    return packagedVersion(binary)
        .or(() -> mayAsk ? reportedVersion(binary, host) : Optional.empty())
        .filter(version -> rank(version) < rank(since))
        .map(version -> agent.name() + " " + version + why);
  }

  private static Optional<String> packagedVersion(Path binary) {
    for (Path folder : FileContents.upwards(FileContents.realPath(binary))) {
      Path file = folder.resolve("package.json");
      try {
        Value manifest =
            Files.exists(file) ? Json.parse(FileContents.readOrEmpty(file)) : Value.ABSENT;
        if (manifest.get("bin").get(binary.getFileName().toString()).isPresent()) {
          return manifest.get("version").string();
        }
      } catch (Problem notAManifest) {
        // The package's root may be further up.
      }
    }
    return Optional.empty();
  }

  private static Optional<String> reportedVersion(Path binary, Host host) {
    ChildProcess.Finished finished =
        ChildProcess.run(
            List.of(binary.toString(), "--version"), host, Deadline.after(Duration.ofSeconds(5)));
    return Stream.concat(finished.out().lines().stream(), finished.err().lines().stream())
        .filter(line -> finished.succeeded())
        .flatMap(line -> Pattern.compile("\\d+(\\.\\d+)+").matcher(line).results())
        .map(match -> match.group())
        .findFirst();
  }

  private static long rank(String version) {
    Matcher parts = VERSION.matcher(version);
    return parts.find()
        ? Long.parseLong(parts.group(1)) * 1_000_000 + Long.parseLong(parts.group(2))
        : Long.MAX_VALUE;
  }
}
