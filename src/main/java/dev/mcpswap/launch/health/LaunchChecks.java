package dev.mcpswap.launch.health;

import static dev.mcpswap.core.Finding.Level.FAIL;
import static dev.mcpswap.core.Finding.Level.WARN;

import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.Runner;
import dev.mcpswap.core.cmdline.ServerCommand;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.Host;
import dev.mcpswap.launch.start.LaunchResolver;
import dev.mcpswap.splice.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What can be told of an entry's launch without starting it. */
record LaunchChecks(EntryStatus status, Fix revert, Findings findings) {
  /** Reports only the first fault, since a checkout that is gone explains a missing command too. */
  void run() {
    try {
      List<String> words = new LaunchResolver(status.layers(), status.entry()).words();
      ServerCommand command = ServerCommand.parse(words);
      // A whole command line as the program would be misread as paths.
      boolean isOneWord = !words.isEmpty() && words.get(0).contains(" ");
      if ((!isOneWord || programIsThere(words))
          && pathsAreThere(command, words)
          && programIsThere(words)) {
        arguments(command, words);
        references();
        status
            .url()
            .filter(url -> Regex.matches(url, "[\\w.-]+(:\\d+)?(/.*)?"))
            .ifPresent(
                url ->
                    fault(
                        "command",
                        "its URL does not start with http:// or https://",
                        repair("write one of those before it")));
      }
    } catch (Problem unexpandable) {
      fault("command", unexpandable.getMessage(), repair("see to that, or correct the entry"));
    }
  }

  private boolean pathsAreThere(ServerCommand command, List<String> words) {
    List<String> needed = new ArrayList<>();
    status.origin().flatMap(origin -> checkoutInUse(origin, words)).ifPresent(needed::add);
    if (command.kind() != ServerCommand.Kind.UNKNOWN) {
      command.paths().stream()
          .filter(path -> !path.equals(command.words().get(0)))
          .forEach(needed::add);
    }
    for (String path : needed) {
      if (isGone(path)) {
        String how = status.origin().isPresent() ? "is gone" : "does not exist";
        fault(
            "checkout",
            "it runs from " + Redactor.maskText(path) + ", which " + how,
            repair("build it, or write the path that it has on this machine"));
        return false;
      }
    }
    return true;
  }

  private boolean programIsThere(List<String> words) {
    String program = status.launch().asAgent().missingProgram().orElse(null);
    if (program == null) {
      return true;
    }
    Host host = status.layers().host();
    List<String> parts = List.of(Regex.of("\\s+").split(program.strip()));
    String shown = Redactor.maskText(program);
    Optional<Path> file = status.launch().asAgent().fileNamed(program);
    String message = "the command " + shown + " was not found";
    Fix fix;
    if (file.isPresent()) {
      message = "the command " + shown + " is not executable";
      fix = Fix.advice("chmod +x " + Shell.quote(file.get()));
    } else if (parts.size() > 1
        && (!PathText.of(parts.get(0)).contains("/") || host.which(parts.get(0)).isPresent())) {
      message = "the command \"" + shown + "\" is taken as one program's name, spaces and all";
      List<String> all = Stream.concat(parts.stream(), words.stream().skip(1)).toList();
      boolean isPlain =
          shown.equals(program)
              && Redactor.maskWords(all).equals(all)
              && !Regex.contains(program, "[\"']| /\\S* [^-/]");
      fix =
          repair(
              Regex.contains(program, "[&|;<>]|^\\w+=")
                  ? "write sh as the command, and -c and that line as its arguments"
                  : "write "
                      + (isPlain
                          ? asWords(all)
                          : "only the program as the command, and each argument apart"));
    } else if (program.startsWith("~")) {
      message += ", since the agent does not expand ~";
      fix = repair("write " + host.home() + " in place of ~");
    } else if (PathText.of(program).contains("/")) {
      fix = repair("write the program's full path");
    } else {
      fix = status.source().change("install " + shown + ", or write its full path");
    }
    fault("command", message, fix);
    return false;
  }

  /** {@code words} as this agent's entries have a command line. */
  private String asWords(List<String> words) {
    Value launch =
        status
            .agent()
            .cli()
            .dialect()
            .shape()
            .withWords(Value.table(), words.stream().map(Value::of).toList(), false);
    List<String> keys = new ArrayList<>();
    launch.members().forEach((key, value) -> keys.add(Json.compact(value) + " as `" + key + "`"));
    return String.join(" and ", keys);
  }

  /** A wrapper may be a shell, or may supply what is missing, so only a bare launch is judged. */
  private void arguments(ServerCommand command, List<String> words) {
    if (command.calls().isEmpty() || command.start() > 0 || !command.words().equals(words)) {
      return;
    }
    if (command.subject().startsWith("~/") && command.outer().is(Runner.Role.INTERPRETER)) {
      String message =
          "it runs " + Redactor.maskText(command.subject()) + ", and the agent does not expand ~";
      fault(
          "command", message, repair("write " + status.layers().host().home() + " in place of ~"));
    }
    if (command.kind() == ServerCommand.Kind.IMAGE
        && !command.words().contains("compose")
        && command.words().stream()
            .noneMatch(word -> Regex.matches(word, "(-[a-zA-Z]*i[a-zA-Z]*|--interactive)(=.*)?"))) {
      fault(
          "command",
          "without -i, the container gets nothing that the agent sends",
          repair("add -i after `run` or `exec`"));
    }
  }

  /**
   * A server often starts with a token that is only the name of one, and fails at its first call.
   */
  private void references() {
    status
        .launch()
        .asAgent()
        .unfilledVariables()
        .forEach(
            (name, isSet) -> {
              String message =
                  isSet
                      ? "the agent does not expand the reference to "
                          + name
                          + ", so the server gets that text"
                      : "the entry uses the variable " + name + ", which is not set here";
              String listKey = status.agent().cli().launchRules().inheritance().listKey();
              String instead =
                  listKey.isEmpty()
                      ? "write the value itself"
                      : "take it out of `env`, and list " + name + " under `" + listKey + "`";
              findings.add(
                  "variable",
                  WARN,
                  message,
                  isSet
                      ? status.source().change(instead)
                      : Fix.advice("export " + name + " where you start the agent"));
            });
  }

  /** A swap made with {@code --command} need not have to do with the folder that it was made in. */
  private static Optional<String> checkoutInUse(Origin origin, List<String> words) {
    return (origin.revision() == null ? Optional.of(origin.repo()) : origin.cachedCheckout())
        .map(Path::toString)
        .filter(folder -> origin.artifact() != null || String.join(" ", words).contains(folder));
  }

  /** Java takes a wildcard on the class path, and node a script without its ending. */
  private boolean isGone(String path) {
    Host host = status.layers().host();
    return !path.endsWith("*")
        && !Files.exists(host.resolve(path))
        && !Files.exists(host.resolve(path + ".js"));
  }

  /** What is wrong with an entry that the agent does not use keeps nothing from running. */
  private void fault(String id, String message, Fix fix) {
    findings.add(
        id, status.mayBeTried() || status.origin().isPresent() ? FAIL : WARN, message, fix);
  }

  private Fix repair(String ofOwnEntry) {
    return status.origin().isPresent() ? revert : status.source().change(ofOwnEntry);
  }
}
