package dev.mcpswap.core.cmdline;

import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A command line, taken apart: wrappers, then runners with their options, then what they run, then
 * the server's own arguments.
 *
 * @param start where the wrappers end
 * @param calls the runners, the outermost first; none for a bare program
 * @param subjectAt the package, image, file, module or program; -1 if the runner needs none
 * @param argumentsFrom where the server's arguments start; -1 if they cannot be told apart
 */
public record ServerCommand(
    List<String> words, int start, List<RunnerCall> calls, int subjectAt, int argumentsFrom) {

  /** What the subject is. */
  public enum Kind {
    PACKAGE,
    IMAGE,
    /** A script, a module, a jar or a binary. */
    PROGRAM,
    /** A proxy to a URL, whose arguments are not the server's. */
    BRIDGE,
    UNKNOWN
  }

  /** Takes apart the launch of whatever server, as far as that can be done without knowing it. */
  public static ServerCommand parse(List<String> words) {
    return LaunchFinder.any(words).command();
  }

  static ServerCommand unknown(List<String> words) {
    return new ServerCommand(words, 0, List.of(), -1, -1);
  }

  public Kind kind() {
    if (argumentsFrom < 0) {
      return Kind.UNKNOWN;
    }
    if (Runners.is(subject(), Runners.BRIDGES)) {
      return Kind.BRIDGE;
    }
    if (has(Runner.Role.IMAGE) || has(Runner.Role.CONTAINER)) {
      return Kind.IMAGE;
    }
    boolean fetched =
        !calls.isEmpty()
            && (inner().is(Runner.Role.PACKAGE)
                || has(Runner.Role.CATALOGUE)
                || PackageSpec.isPublished(subject())
                || (outer().is(Runner.Role.PACKAGE) && !outer().values("--from|--spec").isEmpty()));
    return fetched ? Kind.PACKAGE : Kind.PROGRAM;
  }

  public String subject() {
    return subjectAt < 0 ? "" : words.get(subjectAt);
  }

  public RunnerCall outer() {
    return calls.get(0);
  }

  public RunnerCall inner() {
    return calls.get(calls.size() - 1);
  }

  public boolean has(Runner.Role role) {
    return calls.stream().anyMatch(call -> call.is(role));
  }

  /** Whether the subject is a Python module. */
  public boolean runsModule() {
    return !calls.isEmpty()
        && !inner().isOf("java")
        && !inner().isOf("docker")
        && !inner().values("-\\w*m|--module").isEmpty();
  }

  /** Whether the subject is a program's text. */
  public boolean runsCode() {
    return !calls.isEmpty()
        && inner().is(Runner.Role.INTERPRETER)
        && !inner()
            .values(inner().isOf("node") ? "-e|--eval" : inner().isOf("python") ? "-\\w*c" : "")
            .isEmpty();
  }

  /** Whether the subject names a task or a script in a project's manifest. */
  public boolean runsTask() {
    return !calls.isEmpty()
        && (inner().is(Runner.Role.TASK)
            || (Regex.matches(inner().program(), "bun|deno")
                && Regex.matches(subject(), "[\\w:-]+")
                && kind() == Kind.PROGRAM));
  }

  /** The values of the options that say what is run, and then the subject. */
  public List<String> namingWords() {
    List<String> naming = new ArrayList<>();
    calls.forEach(call -> naming.addAll(call.values(call.runner().naming())));
    naming.addAll(subjectAt < 0 || runsCode() ? List.of() : List.of(subject()));
    return naming;
  }

  /** The folders and manifests that the runners are pointed at. */
  public List<String> projectFolders() {
    return calls.stream().flatMap(call -> call.values(call.projectOptions()).stream()).toList();
  }

  /** The folders that a shell's {@code cd} goes to before the launch, in order. */
  public List<String> shellFolders() {
    return IntStream.range(1, start)
        .filter(i -> words.get(i - 1).equals("cd"))
        .mapToObj(words::get)
        .toList();
  }

  /** The wrapper that takes the launch to a container or another machine; -1 without one. */
  public int elsewhereAt() {
    return IntStream.range(0, start)
        .filter(i -> Runners.is(words.get(i), Runners.ELSEWHERE))
        .findFirst()
        .orElse(-1);
  }

  /**
   * The name of the script, bin, binary or main package that is run; empty if that is not known.
   */
  public String program() {
    List<String> naming = namingWords();
    if (naming.isEmpty() || kind() == Kind.IMAGE || has(Runner.Role.CATALOGUE)) {
      return "";
    }
    List<String> binary = calls.isEmpty() ? List.of() : outer().values("--bin");
    String last = binary.isEmpty() ? naming.get(naming.size() - 1) : binary.get(0);
    return PackageSpec.programName(
        PackageSpec.withoutVersion(Regex.replaceFirst(last, "^(npm|jsr):|/\\w+\\.go$", "")));
  }

  /** The number of the pull request whose moving ref this follows. */
  public Optional<String> pullRequest() {
    Pattern ref = Regex.of("[@#](?:refs/)?(?:pull|merge-requests)/(\\d{1,9})/(?:head|merge)");
    return words.stream()
        .flatMap(word -> ref.matcher(word).results())
        .map(match -> match.group(1))
        .findFirst();
  }

  /** The package or image that is fetched, as it is written. */
  public String published() {
    return namingWords().isEmpty() ? "" : namingWords().get(0);
  }

  /** Whether a package or image is named with one exact version. */
  public boolean isPinned() {
    String spec = published();
    if (kind() == Kind.IMAGE) {
      return spec.contains("@sha256:")
          || Regex.matches(spec, ".*:(v?\\d|sha-|[0-9a-f]{7})[^/]*(?<!latest)");
    }
    // For uv, demo@1 is one exact version, where npm takes it as a range.
    return Regex.matches(
            spec,
            ".*(==\\d[\\w.+!-]*|[@#](v?\\d+\\.\\d+\\.\\d[\\w.+-]*|[0-9a-f]{7,64})(#.*)?)|[\\w.-]+:[\\w.-]+:\\d.*")
        || (outer().isOf("uv") && Regex.matches(spec, "[\\w.-]+@\\d.*"));
  }

  /** The absolute paths that say what is run. */
  public List<String> paths() {
    List<String> all = new ArrayList<>(shellFolders());
    all.addAll(projectFolders());
    all.addAll(kind() == Kind.UNKNOWN ? words : namingWords());
    return all.stream()
        .map(word -> PathText.first(PathText.withoutScheme(word)))
        .filter(PathText::isAbsolute)
        .toList();
  }
}
