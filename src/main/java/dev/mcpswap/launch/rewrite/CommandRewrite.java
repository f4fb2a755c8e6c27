package dev.mcpswap.launch.rewrite;

import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.checkout.project.ProjectMatcher;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.PackageSpec;
import dev.mcpswap.core.cmdline.Runner;
import dev.mcpswap.core.cmdline.RunnerCall;
import dev.mcpswap.core.cmdline.ServerCommand;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Puts the new command together, from the parts of the old one that its {@link RewriteMode} keeps.
 */
record CommandRewrite(
    PreviousLaunch previous,
    RewriteMode mode,
    ProjectMatcher matcher,
    AgentQuoting spelling,
    Relocation relocation,
    boolean startsInCwd) {

  /** The wrappers and the launch, without the server's arguments. */
  List<Value.Text> words(BuiltServer launch) {
    ServerCommand command = previous.command();
    List<Value.Text> words = new ArrayList<>(wrappers());
    if (mode == RewriteMode.KEEP) {
      words.addAll(kept(command.start(), command.argumentsFrom()));
      if (!command.calls().isEmpty()) {
        int afterProgram = wrappers().size() + 1;
        words.addAll(afterProgram, folderOption(command.runsTask()));
        List<String> extras =
            command.outer().is(Runner.Role.PYTHON_PROJECT) ? options().extras() : List.of();
        List<String> rest = Value.array(words.subList(afterProgram, words.size())).stringItems();
        words.addAll(afterProgram + rest.indexOf("run") + 1, spelling.literals(extras));
      }
      return words;
    }
    String program = PackageSpec.programName(launch.words().get(0));
    if (mode == RewriteMode.ENTER && !program.equals("uv")) {
      words.addAll(inEnvironment(launch));
      return words;
    }
    List<Value.Text> carried =
        new ArrayList<>(spelling.literals(program.equals("uv") ? options().extras() : List.of()));
    for (RunnerCall.Option option : options().forLaunch(program)) {
      carried.addAll(kept(option.from(), option.to()));
    }
    List<Value.Text> fresh = new ArrayList<>(spelling.literals(launch.words()));
    fresh.addAll(program.equals("uv") ? launch.words().indexOf("run") + 1 : 1, carried);
    words.addAll(fresh);
    if (mode == RewriteMode.ENTER) {
      words.addAll(pythonCommand());
    }
    return words;
  }

  List<Value.Text> wrappers() {
    ServerCommand command = previous.command();
    int launchAt = command.elsewhereAt() < 0 ? command.start() : command.elsewhereAt();
    int end = previous.line().beyond() == null ? launchAt : 0;
    List<Value.Text> words = new ArrayList<>();
    for (int at = 0; at < end; at++) {
      Value.Text word = spelling.old(at, at + 1).get(0);
      boolean isFolder = at > 0 && command.words().get(at - 1).equals("cd");
      words.add(
          isFolder && !startsInCwd
              ? relocation.pin(word, word.text(), previous.paths().start(), true)
              : relocation.move(word, isFolder));
    }
    return words;
  }

  CarriedOptions options() {
    return new CarriedOptions(previous.command(), matcher, mode == RewriteMode.ENTER);
  }

  /**
   * {@code launch} with the old interpreter's options. A launch that is only a program, or the
   * SDK's runner, gets all that followed the old one.
   */
  private List<Value.Text> inEnvironment(BuiltServer launch) {
    ServerCommand command = previous.command();
    RunnerCall inner = command.inner();
    List<Value.Text> words = new ArrayList<>(spelling.literals(launch.words()));
    if (words.size() == 1 || inner.program().endsWith("mcp")) {
      words.addAll(
          kept(
              inner.isOf("python") ? inner.at() + 1 : command.subjectAt(),
              command.argumentsFrom()));
    } else if (inner.isOf("python")) {
      List<Value.Text> options = new ArrayList<>(kept(inner.at() + 1, command.subjectAt()));
      // The launch names the module in its own way.
      options.replaceAll(
          option -> Value.of(Regex.replaceFirst(option.text(), "^(-[a-zA-VYZ]*)m$", "$1")));
      options.removeIf(option -> option.text().equals("-"));
      words.addAll(1, options);
    }
    return words;
  }

  /** The interpreter is now the environment's, wherever the old one was. */
  private List<Value.Text> pythonCommand() {
    ServerCommand command = previous.command();
    RunnerCall inner = command.inner();
    // Python looks for a module in its working folder first, which may be another checkout.
    Optional<Path> base = command.runsModule() ? previous.paths().base(command) : Optional.empty();
    Optional<Path> module = base.flatMap(folder -> Project.moduleIn(folder, command.subject()));
    boolean shadowed = module.filter(relocation::isMoved).isPresent();
    List<Value.Text> words = new ArrayList<>(folderOption(shadowed));
    if (inner.isOf("python")) {
      words.add(Value.of(inner.program().matches("(fast)?mcp") ? inner.program() : "python"));
      words.addAll(kept(inner.at() + 1, command.argumentsFrom()));
    } else {
      words.addAll(spelling.literals(command.runsModule() ? List.of("python", "-m") : List.of()));
      words.addAll(kept(command.subjectAt(), command.argumentsFrom()));
    }
    return words;
  }

  /**
   * Names the working folder, if it is {@code needed} and was only where the agent happened to be.
   */
  private List<Value.Text> folderOption(boolean needed) {
    ServerCommand command = previous.command();
    if (!needed || isAnchored() || !command.projectFolders().isEmpty()) {
      return List.of();
    }
    String option =
        switch (mode == RewriteMode.ENTER ? "uv" : command.outer().program()) {
          case "uv" -> "--directory";
          case "npm" -> "--prefix";
          case "yarn", "bun", "deno" -> "--cwd";
          case "mvn", "mvnw" -> "--file";
          case "gradle", "gradlew" -> "--project-dir";
          case "pixi" -> "--manifest-path";
          default -> "-C";
        };
    String folder = relocation.counterpart(previous.paths().base(command).orElseThrow()).toString();
    // bun reads the option only in one word, and all the others take that form too.
    boolean oneWord = option.startsWith("--");
    return spelling.literals(oneWord ? List.of(option + "=" + folder) : List.of(option, folder));
  }

  /** Old words with their paths moved. Relative ones become full, unless their folder moves too. */
  private List<Value.Text> kept(int from, int to) {
    ServerCommand command = previous.command();
    List<Value.Text> words = new ArrayList<>();
    for (int at = from; at < to; at++) {
      Value.Text word = spelling.old(at, at + 1).get(0);
      int index = at;
      RunnerCall.Option option =
          command.calls().stream()
              .flatMap(call -> call.options().stream())
              .filter(each -> each.from() <= index && index < each.to())
              .findFirst()
              .orElse(null);
      if (option != null && options().bringsThePublishedCopy(option)) {
        continue;
      }
      boolean isProject = option != null && command.projectFolders().contains(option.value());
      boolean isFile =
          at == command.subjectAt()
              && !command.runsModule()
              && matcher.subjectFile(command, previous.paths()).isPresent();
      Optional<Path> base =
          isProject ? previous.paths().beforeRunner(command) : previous.paths().base(command);
      boolean anchored = isAnchored() || (!isProject && keepsFolderOption());
      if ((isFile || (option != null && at == option.to() - 1))
          && !(anchored && base.filter(relocation::covers).isPresent())) {
        String path = option == null ? word.text() : option.value();
        words.add(relocation.pin(word, path, base, isFile || isProject));
      } else {
        words.add(relocation.move(word, isFile || isProject));
      }
    }
    return words;
  }

  /** Whether the entry itself says where its runner starts. */
  boolean isAnchored() {
    return startsInCwd || !previous.command().shellFolders().isEmpty();
  }

  boolean keepsFolderOption() {
    return previous.command().calls().stream()
        .filter(call -> mode == RewriteMode.KEEP || call.isOf("uv"))
        .anyMatch(call -> !call.values(call.folderOptions()).isEmpty());
  }
}
