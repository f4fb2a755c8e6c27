package dev.mcpswap.launch.health;

import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.cmdline.PackageSpec;
import dev.mcpswap.core.cmdline.ServerCommand;
import dev.mcpswap.host.git.GitLayout;
import dev.mcpswap.launch.start.Launch;
import dev.mcpswap.launch.start.LaunchResolver;
import dev.mcpswap.server.message.NoAnswer;
import dev.mcpswap.server.probe.Probe;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;

/** Names the likeliest cause of a server's failure to answer. */
record FailureCheck(Launch launch, Probe.Failed failure) {

  Finding finding(boolean agentMayBeToBlame) {
    String cli = launch.agent().name();
    if (failure.cause() == NoAnswer.Cause.NEEDS_SIGN_IN && launch.isBridged()) {
      return Finding.fail(
          "connect",
          cli,
          "the server is " + failure.message(),
          Fix.advice(NoAnswer.NO_OAUTH + (launch.isRemote() ? ", or add --no-watch" : "")));
    }
    if (failure.cause() == NoAnswer.Cause.NEEDS_SIGN_IN
        && launch
            .agent()
            .cli()
            .dialect()
            .headers(launch.entry(), name -> Optional.of(name))
            .keySet()
            .stream()
            .anyMatch(name -> Regex.matches(name, "(?i)authorization|.*api-?key"))) {
      return Finding.fail(
          "connect",
          cli,
          "the server rejects the entry's credentials: it is " + failure.message(),
          Fix.advice("correct the token in its headers"));
    }
    if (failure.cause() == NoAnswer.Cause.NEEDS_SIGN_IN) {
      return Finding.warn(
          "connect",
          cli,
          "the server could not be tried: it is " + failure.message(),
          Fix.advice("sign in through the agent, whose stored logins mcpswap does not use"));
    }
    return Finding.fail(
        "connect", cli, failure.message(), advice(agentMayBeToBlame).map(Fix::advice).orElse(null));
  }

  private Optional<String> advice(boolean agentMayBeToBlame) {
    if (failure.cause() == NoAnswer.Cause.FORBIDDEN) {
      return Optional.of("check what the token may do, and which hosts the server accepts");
    } else if (failure.cause() == NoAnswer.Cause.PORT_TAKEN
        || (launch.isBridged() && !launch.isRemote() && failure.cause() == NoAnswer.Cause.OTHER)) {
      return Optional.empty();
    } else if (launch.isRemote()) {
      return Optional.of(
          failure.cause() == NoAnswer.Cause.REFUSED
              ? "correct the URL's path, which is /mcp for most servers and / for some"
              : "the server has to be running at that host and port");
    }
    String cli = launch.agent().name();
    LaunchResolver start = launch.asTrial();
    String starter = start.isForFetchedCode() ? "for a pull request or a ref, mcpswap" : cli;
    Set<String> withheld = start.withheld();
    Set<String> words =
        new HashSet<>(List.of((failure.message() + " " + failure.log()).split("\\W+")));
    List<String> suspects = withheld.stream().filter(words::contains).toList();
    if (start.hasDockPath() && agentMayBeToBlame) {
      return Optional.of(
          "started from the Dock, "
              + cli
              + " has a short PATH; if the server needs yours, "
              + toPass(List.of("PATH")));
    }
    if (!suspects.isEmpty()) {
      return Optional.of(
          starter
              + " does not pass "
              + String.join(", ", suspects)
              + " on from your shell; "
              + toPass(suspects));
    }
    if (failure.cause() == NoAnswer.Cause.TIMED_OUT) {
      return Optional.of(
          "if it waits for another transport, such as SSE, "
              + (isSwap()
                  ? "give the arguments that choose stdio after `--`, such as `-- --transport"
                      + " stdio`; if it speaks Streamable HTTP on an unusual path, set `url` in"
                      + " .mcpswap.toml"
                  : "add the arguments that choose stdio, such as `--transport stdio`, or run it"
                      + " yourself and write its URL"));
    }
    Optional<String> told = fromLastWords(start);
    if (told.isPresent()) {
      return told;
    }
    if (!start.ignored().isEmpty()) {
      return Optional.of(cli + " ignores " + String.join(", ", start.ignored()) + " in an entry");
    }
    return Optional.of(
            starter
                + " passes on only some of your shell's variables; if the server needs another, "
                + toPass(List.of("NAME")))
        .filter(
            any ->
                isSwap()
                    || failure.log().isEmpty()
                    || Regex.contains(
                        failure.log().toString(), "(?i)env|variable|token|key|credential"))
        .filter(any -> !withheld.isEmpty() && (agentMayBeToBlame || start.isForFetchedCode()));
  }

  /** The mistakes that a program's complaint points to. */
  private Optional<String> fromLastWords(LaunchResolver start) {
    String said = new Problem("", failure.log()).headline();
    Matcher variable = Regex.of("\\b(?!ERR_|MODULE_)[A-Z][A-Z\\d]*(_[A-Z\\d]+)+\\b").matcher(said);
    if (Regex.contains(said, "(?i)KeyError|missing|required|not set|be set")
        && variable.find()
        && !launch
            .agent()
            .cli()
            .dialect()
            .env(launch.effective().entry())
            .containsKey(variable.group())) {
      return Optional.of(
          isSwap()
              ? "add --env " + variable.group() + "=VALUE"
              : "put " + variable.group() + " under `" + envKey() + "`");
    }
    if (Regex.contains(said, "No module named|Cannot find (module|package) '[^/.]")) {
      return Optional.of(
          isSwap()
              ? "add that to the project's dependencies"
              : "install the server's dependencies, or write the interpreter of the environment"
                  + " that has them");
    }
    if (isSwap()
        && Regex.contains(said, "(?i)required|missing|usage")
        && Regex.contains(said, " --[a-z]")) {
      return Optional.of(
          "give the server its arguments after `--`, such as `-- "
              + Regex.replaceFirst(said, ".*? (--[a-z][\\w-]*).*", "$1")
              + " VALUE`");
    }
    if (launch.origin() != null
        && GitLayout.lacksSubmodules(launch.origin().repo())
        && launch.origin().revision() == null) {
      return Optional.of("its submodules are empty; run `git submodule update --init --recursive`");
    }
    List<String> words = launch.agent().cli().dialect().commandLine(launch.effective().entry());
    if (isSwap()
        || !Regex.contains(
            said,
            "(?i)no such file|cannot find|not found|not exist|ENOENT|unknown|unexpected|bad"
                + " option")) {
      return Optional.empty();
    }
    if (start.words().stream().anyMatch(word -> Regex.contains(word, "(^|=)~/"))) {
      return Optional.of(
          "write "
              + launch.layers().host().home()
              + " in place of ~, which the agent does not expand");
    }
    if (words.stream().anyMatch(word -> Regex.matches(word, "--?[\\w-]+ \\S.*"))) {
      return Optional.of("write each option and each value as an argument of its own");
    }
    return ServerCommand.parse(words).namingWords().stream()
        .filter(word -> Regex.matches(word, "(?![/@$])[^:]*\\.([cm]?[jt]s|py|jar)"))
        .filter(word -> said.contains(PackageSpec.lastSegment(word)))
        .findFirst()
        .map(
            word ->
                "write the full path of "
                    + word
                    + ", since the server starts wherever the agent does");
  }

  private String toPass(List<String> names) {
    String listKey = launch.agent().cli().launchRules().inheritance().listKey();
    if (isSwap()) {
      return "add --env " + String.join(" --env ", names);
    }
    return (listKey.isEmpty() ? "put " : "list ")
        + String.join(", ", names)
        + " under `"
        + (listKey.isEmpty() ? envKey() : listKey)
        + "`";
  }

  /** The options of use-local are only advice for an entry that it writes. */
  private boolean isSwap() {
    return launch.origin() != null;
  }

  private String envKey() {
    return launch.agent().cli().dialect().envKey();
  }
}
