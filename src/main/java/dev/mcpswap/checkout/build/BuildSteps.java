package dev.mcpswap.checkout.build;

import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.LinkedPackages;
import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.PackageSpec;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Progress;
import dev.mcpswap.host.git.Git;
import dev.mcpswap.host.process.ChildProcess;
import dev.mcpswap.splice.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the steps of builds, and remembers how they went, so that recipes share the work. */
final class BuildSteps {
  /** A cold build of a large project takes far longer than any handshake should. */
  private static final Duration DEFAULT_LIMIT = Duration.ofMinutes(30);

  private final Host host;
  private final Duration limit;
  private final KnownSecrets secrets;
  private final Progress progress;
  private final long began = System.currentTimeMillis();
  private Runnable meanwhile = () -> {};

  /** When each step began that was an install, and did run. */
  private final IdentityHashMap<BuildRecipe.Step, Long> installed = new IdentityHashMap<>();

  // By what was done and all that led up to it.
  private final Map<List<Object>, List<String>> outputs = new HashMap<>();
  private final Map<List<Object>, Problem> failures = new HashMap<>();

  BuildSteps(Host host, @Nullable Duration timeout, KnownSecrets secrets, Progress progress) {
    this.host = Git.withoutRepository(host);
    this.limit = timeout == null ? DEFAULT_LIMIT : timeout;
    this.secrets = secrets;
    this.progress = progress;
  }

  /**
   * Returns the last step's standard output. What {@code meanwhile} throws ends the step that runs.
   */
  List<String> run(List<BuildRecipe.Step> steps, Runnable meanwhile) {
    this.meanwhile = meanwhile;
    Deadline deadline = Deadline.after(limit);
    List<Object> history = new ArrayList<>();
    List<String> output = List.of();
    BuildRecipe.Step before = null;
    for (BuildRecipe.Step step : steps) {
      history.add(List.of(step.folder(), step.words()));
      boolean isDone = before != null && hasMade(before, step.madeByInstall());
      output = once(history, () -> isDone ? List.of() : runIfNeeded(step, deadline));
      before = step;
    }
    return output;
  }

  /** When the first step could begin, in milliseconds from 1970. */
  long began() {
    return began;
  }

  /** A problem unless {@code steps}, which have just printed {@code output}, make the artifact. */
  void prove(Path artifact, List<BuildRecipe.Step> steps, List<String> output) {
    // It is proven if the build has written it, or has named it as its product, as Cargo does.
    if (FileContents.modified(artifact) < began && naming(artifact, output).isEmpty()) {
      once(List.of(artifact), () -> refuseLeftover(artifact, steps));
    }
  }

  /**
   * A recipe names its tools and does not look them up, so that one which never runs may be
   * missing.
   */
  static void requireTool(BuildRecipe.Step step, Host host) {
    String name = step.words().get(0);
    if (!PathText.of(name).contains("/")) {
      host.require(name, "build " + step.folder());
    }
  }

  private List<String> once(List<Object> history, Supplier<List<String>> work) {
    List<Object> key = List.copyOf(history);
    Problem earlier = failures.get(key);
    if (earlier != null) {
      throw earlier;
    }
    try {
      return outputs.computeIfAbsent(key, absent -> work.get());
    } catch (Problem problem) {
      failures.put(key, problem);
      throw problem;
    }
  }

  static List<String> naming(Path artifact, List<String> output) {
    String quoted = Json.compact(Value.of(artifact.toString()));
    return output.stream().filter(line -> line.contains(quoted)).toList();
  }

  private List<String> refuseLeftover(Path artifact, List<BuildRecipe.Step> steps) {
    Deadline deadline = Deadline.after(limit);
    // Installs run too, since a script of theirs may be what makes it.
    new LeftoverCheck(artifact, steps.get(steps.size() - 1).folder(), host)
        .run(() -> steps.forEach(step -> executeKeepingLinks(step, deadline)));
    return List.of();
  }

  /**
   * A setting such as ignore-scripts keeps an install from building, so only its products show that
   * it did.
   */
  private boolean hasMade(BuildRecipe.Step install, List<Path> products) {
    Long since = installed.get(install);
    return since != null
        && products.stream()
            .flatMap(product -> Stream.concat(Stream.of(product), SourceTree.files(product)))
            .anyMatch(file -> Files.isRegularFile(file) && FileContents.modified(file) >= since);
  }

  private List<String> runIfNeeded(BuildRecipe.Step step, Deadline deadline) {
    BuildRecipe.Install install = step.install();
    if (install == null) {
      return execute(step, deadline);
    }
    InstallStamp stamp = new InstallStamp(step, install, host);
    if (!stamp.isCurrent()) {
      stamp.remove();
      installed.put(step, System.currentTimeMillis());
      executeKeepingLinks(step, deadline);
      stamp.write();
    }
    return List.of();
  }

  private void executeKeepingLinks(BuildRecipe.Step step, Deadline deadline) {
    LinkedPackages linked =
        step.install() == null ? new LinkedPackages(Map.of()) : LinkedPackages.in(step.folder());
    try {
      execute(step, deadline);
    } finally {
      linked.restore();
    }
  }

  /** Returns the step's standard output. */
  private List<String> execute(BuildRecipe.Step step, Deadline deadline) {
    requireTool(step, host);
    secrets.rememberWords(step.words());
    List<String> shown = new ArrayList<>(Redactor.maskWords(step.words()));
    shown.set(0, PackageSpec.programName(shown.get(0)));
    String command = String.join(" ", shown);
    Host there =
        host.in(step.folder())
            .withMore(step.install() == null ? Map.of() : step.install().variables());
    ChildProcess.Finished finished =
        progress.during(
            "building: " + command,
            () -> ChildProcess.run(step.words(), there, deadline, meanwhile));
    if (!finished.succeeded()) {
      throw failure(command, finished, deadline);
    }
    return finished.out().lines();
  }

  private Problem failure(String command, ChildProcess.Finished finished, Deadline deadline) {
    // Some tools report on standard output; Cargo's messages there are for machines.
    List<String> end = new ArrayList<>(finished.out().excerpt(secrets));
    end.removeIf(line -> line.startsWith("{\"reason\":"));
    end.addAll(finished.err().excerpt(secrets));
    String how =
        finished.timedOut()
            ? "did not finish in " + deadline + " (see --timeout)"
            : "exited with status " + finished.exitCode().orElseThrow();
    return new Problem("the build failed: `" + command + "` " + how, end);
  }
}
