package dev.mcpswap.launch.rewrite;

import dev.mcpswap.checkout.project.ProjectMatcher;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.cmdline.PackageSpec;
import dev.mcpswap.core.cmdline.Runner;
import dev.mcpswap.core.cmdline.RunnerCall;
import dev.mcpswap.core.cmdline.ServerCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Sorts the options of a runner that is replaced: which go into the new launch, which into the
 * build, and which are dropped with a word.
 */
record CarriedOptions(ServerCommand command, ProjectMatcher project, boolean keepsInterpreter) {
  /**
   * They belong to a tool's own environment, and would rewrite the checkout's lock file or .venv.
   */
  private static final String UV_TOOL_ONLY =
      "--(python.*|.*index.*|constraints?|overrides?|find-links|prerelease|exclude-newer|resolution)|-[picf]";

  private static final String FOR_BUILD =
      "--(extra|all-extras|(no-|only-)?(dev|group)|all-groups|all-packages|frozen|locked|offline|native-tls|system-certs"
          + "|features|all-features|no-default-features)|-(F|tags|ldflags|race|trimpath)";

  /** {@code --with} this project would lay the published copy over the checkout. */
  boolean bringsThePublishedCopy(RunnerCall.Option option) {
    return option.is("--with|-w") && command.outer().isOf("uv") && project.isName(option.value());
  }

  /** The extras that the project was asked for with, as uv's options for a project. */
  List<String> extras() {
    List<String> requirements = new ArrayList<>(command.namingWords());
    options().stream()
        .filter(this::bringsThePublishedCopy)
        .forEach(option -> requirements.add(option.value()));
    return requirements.stream()
        .flatMap(requirement -> PackageSpec.extras(requirement).stream())
        .distinct()
        .flatMap(extra -> Stream.of("--extra", extra))
        .toList();
  }

  /** The program whose build takes {@link #forBuild}. */
  String tool() {
    return command.calls().isEmpty() || !command.outer().runner().family().matches("cargo|go")
        ? "uv"
        : command.outer().program();
  }

  List<String> forBuild() {
    List<String> words = new ArrayList<>(extras());
    for (RunnerCall.Option option : options()) {
      if (isForBuild(option)) {
        words.addAll(command.words().subList(option.from(), option.to()));
      }
    }
    return words;
  }

  /** The options that a new launch through {@code program} keeps. */
  List<RunnerCall.Option> forLaunch(String program) {
    return options().stream()
        .filter(option -> fits(option, program) && !isSettled(option))
        .toList();
  }

  /** The names of the options that are lost in a new launch through {@code program}. */
  List<String> dropped(String program) {
    List<String> names = new ArrayList<>();
    for (RunnerCall.Option option : options()) {
      boolean built = isForBuild(option) && !command.outer().isOf("uv");
      if (!fits(option, program) && !isSettled(option) && !built) {
        names.add(option.is(command.outer().folderOptions()) ? "working folder" : option.name());
      }
    }
    names.addAll(
        Regex.matches(program, "uv|python[\\d.]*") || extras().isEmpty()
            ? List.of()
            : List.of("extras"));
    return names.stream().distinct().toList();
  }

  private List<RunnerCall.Option> options() {
    // An interpreter's own options go along with its command.
    return command.calls().isEmpty() || (keepsInterpreter && command.outer().isOf("python"))
        ? List.of()
        : command.outer().options();
  }

  private boolean isForBuild(RunnerCall.Option option) {
    RunnerCall call = command.outer();
    boolean choosesPython =
        call.isOf("uv") && call.is(Runner.Role.PYTHON_PROJECT) && option.is("--python|-p");
    return choosesPython || (call.runner().family().matches("uv|cargo|go") && option.is(FOR_BUILD));
  }

  private boolean fits(RunnerCall.Option option, String program) {
    RunnerCall call = command.outer();
    boolean toolOnly = call.isOf("uv") && call.is(Runner.Role.PACKAGE) && option.is(UV_TOOL_ONLY);
    boolean foreignFolder = command.elsewhereAt() >= 0 && option.is(call.folderOptions());
    return call.isOf(program)
        && !foreignFolder
        && !toolOnly
        && !call.program().equals("bun")
        && program.matches("uv|node|java");
  }

  /** It only chose the code, or concerned nothing that the server sees. */
  private boolean isSettled(RunnerCall.Option option) {
    RunnerCall call = command.outer();
    boolean otherPackage =
        call.isOf("npx") && command.namingWords().size() > 2 && !project.isName(option.value());
    return option.is(call.runner().incidental())
        || bringsThePublishedCopy(option)
        || (option.is(call.runner().naming()) && !otherPackage)
        || (option.is(call.projectOptions()) && !option.is(call.folderOptions()));
  }
}
