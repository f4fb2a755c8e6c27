package dev.mcpswap.launch.rewrite;

import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.ProjectSettings;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.LaunchFinder;
import dev.mcpswap.core.cmdline.PackageSpec;
import dev.mcpswap.core.cmdline.ServerCommand;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.launch.source.Overrides;
import java.util.ArrayList;
import java.util.List;

/** Says what of the previous launch a rewrite cannot keep. */
record DroppedSettings(
    PreviousLaunch previous, Overrides overrides, KeptSettings carryover, CommandRewrite command) {
  /** Throws if more would go than the user has agreed to by giving arguments. */
  void refuseUnasked() {
    if (carryover.arguments() != null || overrides.kind() != Overrides.Kind.NONE) {
      return;
    }
    if (LaunchFinder.heldName(Value.array(previous.words()).stringItems()).isPresent()) {
      throw new Problem(
          "`"
              + shown(previous.words())
              + "` takes the server's real launch, with its arguments and variables, from that"
              + " program's own settings, which mcpswap does not read. To run the checkout in its"
              + " place, add `--` and after it the server's arguments, if any; --env gives it"
              + " variables");
    }
    String beyond = previous.line().beyond();
    throw new Problem(
        (beyond == null
                ? "cannot tell where the launch ends and the server's own arguments start in `"
                    + shown(previous.words())
                    + "`"
                : "its script does more than start the server, and `"
                    + Redactor.maskText(beyond)
                    + "` would be lost")
            + ". To keep everything, give the whole new launch with `--command EXE -- ARG...`; to"
            + " replace everything, give the server's arguments after `--` (a bare `--` means"
            + " none)");
  }

  List<String> of(BuiltServer launch, List<Value.Text> own, List<Value.Text> given) {
    List<String> remarks = new ArrayList<>();
    ServerCommand old = previous.command();
    boolean whole = overrides.kind() == Overrides.Kind.WHOLE_LAUNCH;
    if (overrides.kind() == Overrides.Kind.FROM_SETTINGS && !given.containsAll(own)) {
      remarks.add(
          ProjectSettings.FILE
              + " sets the arguments, so the entry's own no longer apply: "
              + shown(own));
    }
    boolean lostWhole =
        !previous.words().isEmpty()
            && (old.argumentsFrom() < 0 || previous.line().beyond() != null);
    if (!previous.swapped() && (whole ? old.start() > 0 : lostWhole)) {
      remarks.add("nothing of the old launch applies any more: " + shown(previous.words()));
    }
    List<String> dropped =
        whole || lostWhole || command.mode() == RewriteMode.KEEP
            ? List.of()
            : command.options().dropped(PackageSpec.programName(launch.words().get(0)));
    if (!dropped.isEmpty()) {
      remarks.add("the old launch's " + String.join(", ", dropped) + " no longer applies");
    }
    String program = old.program();
    boolean otherProgram =
        command.mode() == RewriteMode.REPLACE
            && !overrides.choosesLaunch()
            && !program.isEmpty()
            && old.kind() != ServerCommand.Kind.BRIDGE
            && !command.matcher().isName(old.subject())
            && !command.matcher().isName(program)
            && launch.words().stream().noneMatch(word -> word.endsWith(program))
            && launch.words().stream().map(PackageSpec::programName).noneMatch(program::equals);
    if (otherProgram && !previous.swapped()) {
      remarks.add(
          "it ran "
              + Redactor.maskText(old.subject())
              + ", which this checkout does not have, and now runs the default entry point; --entry"
              + " chooses another");
    }
    return remarks;
  }

  private static String shown(List<Value.Text> words) {
    return Shell.join(Redactor.maskWords(Value.array(words).stringItems()));
  }
}
