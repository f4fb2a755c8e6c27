package dev.mcpswap.launch.source;

import dev.mcpswap.checkout.project.GivenCommand;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.core.Choices;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides how an entry runs a source: as the options say, and otherwise as its earlier swap chose.
 */
public final class HeldChoices {
  private final Source source;
  private final Host host;

  private final Set<String> said = new HashSet<>();

  public HeldChoices(Source source) {
    this.source = source;
    this.host = source.services().host();
  }

  /** The source for an entry whose swap is {@code earlier}; null if it has none. */
  public Source after(@Nullable Origin earlier) {
    SourceSpec spec = source.spec();
    Choices held =
        earlier != null && isOfThisProject(earlier.repo()) ? earlier.choices() : Choices.NONE;
    boolean isGiven = spec.choices().entry() != null || !spec.choices().command().isEmpty();
    Choices launch = isGiven || earlier == null ? given() : launchOf(held, earlier.repo());
    SourceSpec.Watch watch = spec.watch();
    if (watch == SourceSpec.Watch.UNSAID && earlier != null && earlier.isWatched()) {
      if (spec.follows()) {
        noteOnce("This ends the earlier swap's --watch.");
      } else {
        watch =
            earlier.watch().get("build").isPresent() ? SourceSpec.Watch.HELD : SourceSpec.Watch.ON;
      }
    }
    return source.with(
        spec.choosing(new Choices(launch.entry(), launch.command(), jdk(held.javaHome())), watch));
  }

  /** A checkout that is gone cannot be told from this project, and had the same server's name. */
  private boolean isOfThisProject(Path repo) {
    Project workingTree = source.workingTree();
    return repo.equals(workingTree.folder())
        || !Files.exists(repo)
        || workingTree.matcher().checkoutAround(repo).isPresent();
  }

  /** The options' own choices, in a form that means the same in any folder and any checkout. */
  private Choices given() {
    Choices given = source.spec().choices();
    Path folder = source.workingTree().folder();
    String entry = given.entry();
    if (entry != null && PathText.of(entry).startsWith(PathText.of(folder) + "/")) {
      entry = PathText.of(folder.relativize(folder.resolve(entry)));
    }
    Choices named = new Choices(entry, given.command(), null);
    return given.command().isEmpty()
        ? named
        : named.withCommand(GivenCommand.pinned(given.command(), source.workingTree(), host));
  }

  private Choices launchOf(Choices held, Path repo) {
    SourceSpec spec = source.spec();
    if (held.command().isEmpty()) {
      if (held.entry() != null && spec.url() == null) {
        noteOnce("With --entry " + Shell.quote(held.entry()) + ", as in the earlier swap.");
      }
      return held;
    }
    Optional<List<String>> here = GivenCommand.moved(held.command(), repo, source.workingTree());
    if (spec.url() != null || spec.follows()) {
      return held.withCommand(here.orElse(List.of()));
    }
    if (here.flatMap(
            words -> GivenCommand.moved(words, source.workingTree().folder(), source.project()))
        .isEmpty()) {
      String why = "The earlier swap's command would not run " + source.description();
      noteOnce(why + ", so it no longer applies: " + shown(held.command()));
      return Choices.NONE;
    }
    List<String> command =
        spec.arguments() == null
            ? here.get()
            : GivenCommand.withArguments(here.get(), spec.arguments());
    noteOnce(
        "With the earlier swap's --command, for which your checkout is not built: "
            + shown(command));
    return held.withCommand(command);
  }

  /** A JAVA_HOME whose java is also the one on PATH is the shell's default, and no new choice. */
  private @Nullable Path jdk(@Nullable Path held) {
    if (!source.project().usesJavaHome()) {
      return null;
    }
    String given = source.spec().env().get("JAVA_HOME");
    Optional<String> named = Optional.ofNullable(given).or(() -> host.variable("JAVA_HOME"));
    Path shell = named.map(host::resolve).filter(Files::isDirectory).orElse(null);
    if (held == null || held.equals(shell) || given != null || !Files.isDirectory(held)) {
      return shell;
    }
    if (shell != null
        && host.which("java")
            .filter(java -> FileContents.realPath(java).startsWith(FileContents.realPath(shell)))
            .isEmpty()) {
      return shell;
    }
    noteOnce(
        "With the JDK " + held + ", as in the earlier swap; --env JAVA_HOME=DIR takes another.");
    return held;
  }

  private void noteOnce(String note) {
    if (said.add(note)) {
      source.services().progress().note(note);
    }
  }

  private static String shown(List<String> command) {
    return Shell.join(Redactor.maskWords(command));
  }
}
