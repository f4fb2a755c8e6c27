package dev.mcpswap.launch.rewrite;

import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.checkout.project.ProjectMatcher;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.cmdline.Runner;
import dev.mcpswap.core.cmdline.RunnerCall;
import dev.mcpswap.core.cmdline.ServerCommand;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import java.nio.file.Path;
import java.util.Optional;

/** How much of the previous launch a swap replaces. Wrappers and arguments stay in any case. */
enum RewriteMode {
  /** It ran from a checkout already. Only its paths move. */
  KEEP,
  /** It ran a Python command in some environment. The command stays, in the checkout's. */
  ENTER,
  /** It ran a published or compiled copy. The checkout's own launch takes its place. */
  REPLACE;

  /** The least change that makes {@code previous} run the code of {@code to}. */
  static RewriteMode of(PreviousLaunch previous, ProjectMatcher matcher, Project to, Host host) {
    ServerCommand command = previous.command();
    if (!previous.runsProject()
        || command.kind() == ServerCommand.Kind.IMAGE
        || (command.elsewhereAt() >= 0 && !(command.runsModule() && to.hasUvEnvironment()))
        || command.has(Runner.Role.COMPILED)
        || previous.line().beyond() != null) {
      return REPLACE;
    }
    Optional<Path> file = matcher.subjectFile(command, previous.paths());
    if (command.calls().isEmpty()) {
      return file.isPresent() && (command.subjectAt() > command.start() || isScript(file.get()))
          ? KEEP
          : REPLACE;
    }
    RunnerCall outer = command.outer();
    boolean inCheckout = matcher.worksInCheckout(command, previous.paths());
    boolean pointedThere =
        inCheckout
            && command.elsewhereAt() < 0
            && (!command.projectFolders().isEmpty()
                || !command.shellFolders().isEmpty()
                || previous.paths().cwd() != null);
    if (outer.is(Runner.Role.PYTHON_PROJECT)) {

      boolean standsAlone = file.isPresent() && !outer.values("--no-project|--script").isEmpty();
      boolean isThere = host.which(command.words().get(outer.at())).isPresent();
      // The others work in whichever environment is active, and that may hold the release.
      boolean isInEnvironment =
          host.isSet("VIRTUAL_ENV")
              || (host.isSet("CONDA_PREFIX")
                  && !host.variable("CONDA_DEFAULT_ENV").orElse("").equals("base"));
      boolean canInstall =
          outer.isOf("uv")
              ? isThere || host.which("uv").isPresent()
              : outer.program().matches("poetry|pdm|pipenv") && isThere && !isInEnvironment;
      if (standsAlone || (pointedThere && canInstall)) {
        return KEEP;
      }
    }
    boolean pythonCommand =
        command.inner().isOf("python")
            || command.runsModule()
            || (outer.is(Runner.Role.PYTHON_PROJECT) && file.isPresent());
    boolean bringsItsTool =
        outer.is(Runner.Role.PACKAGE)
            && file.isPresent()
            && command.kind() != ServerCommand.Kind.PACKAGE;
    if (pythonCommand
        && !bringsItsTool
        && (outer.isOf("uv") ? to.hasUvEnvironment() : to.choosesPython())) {
      return ENTER;
    }
    // In no particular folder, `bun demo` is the installed program and not a task.
    boolean isOwnTask =
        command.runsTask() && inCheckout && (pointedThere || !matcher.isName(command.subject()));
    // A package runner caches what it builds from a folder, and would miss edits. Nix does not.
    boolean cached = command.kind() == ServerCommand.Kind.PACKAGE && !outer.isOf("nix");
    return !cached && (file.isPresent() || isOwnTask) ? KEEP : REPLACE;
  }

  /** A script of the repository's own, as opposed to what a build makes. */
  private static boolean isScript(Path file) {
    return !Regex.matches(PathText.of(file), ".*/(target|build/install)/.*|.*\\.[cm]?[jt]s")
        && (Regex.matches(file.toString(), "(?i).*\\.(sh|bat|cmd)")
            || FileContents.startsWith(file, "#!"));
  }
}
