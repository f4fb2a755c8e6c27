package dev.mcpswap.cli;

import dev.mcpswap.host.Host;
import dev.mcpswap.secrets.Redactor;
import dev.mcpswap.swap.source.SourceSpec;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options that choose the code to run. */
final class SourceOptions {
  static final Option TIMEOUT =
      Option.valued(
          "--timeout",
          "SECONDS",
          "How long a server may take to answer (default: 120). If given, it also bounds the build"
              + " and git.");

  static final Option URL =
      Option.valued(
          "--url",
          "URL",
          "Point the entry at this running server, over Streamable HTTP. Nothing is built.");

  static final Option WATCH =
      Option.toggle(
          "--watch",
          "Build and restart the server after each edit, while the agents stay connected, and"
              + " record its calls for `mcpswap logs`.");

  private static final Option ENTRY =
      Option.valued(
          "--entry",
          "NAME",
          "The script, bin, binary, main package, main class, file or module to run.");
  private static final Option ENV =
      Option.valued(
              "--env",
              "KEY[=VALUE]",
              "Set a variable in the entry. Without a value it is taken from your environment.")
          .repeated();
  private static final Option COMMAND =
      Option.valued("--command", "EXE", "Run EXE with the arguments after --. Nothing is built.");
  private static final Option PR =
      Option.valued(
          "--pr",
          "N",
          "Use pull request N, pinned to its present commit, instead of the working tree.");
  private static final Option REMOTE =
      Option.valued(
          "--remote",
          "NAME",
          "The git remote that has the pull request. Default: gh's default, upstream, github,"
              + " origin.");
  private static final Option FOLLOW =
      Option.toggle(
          "--follow",
          "With --pr: let the agents fetch its newest commit at every start (Python and Node).");
  private static final Option YES =
      Option.toggle("--yes", "Run a fork's pull request without asking.");
  private static final Option NO_BUILD = Option.toggle("--no-build", "Use what is already built.");

  private SourceOptions() {}

  /** These options, followed by a command's own. */
  static List<Option> and(Option... own) {
    return Stream.concat(
            Stream.of(ENTRY, ENV, COMMAND, PR, REMOTE, FOLLOW, YES, NO_BUILD, TIMEOUT),
            Stream.of(own))
        .toList();
  }

  static SourceSpec read(Arguments arguments, Host host) {
    arguments.refuseTogether(COMMAND, PR);
    arguments.refuseTogether(COMMAND, ENTRY);
    arguments.refuseTogether(WATCH, URL);
    arguments.refuseTogether(WATCH, FOLLOW);
    return new SourceSpec(
        arguments.value(ENTRY).orElse(null),
        arguments.value(COMMAND).orElse(null),
        url(arguments),
        pullRequest(arguments),
        arguments.afterDashes(),
        env(arguments.values(ENV), host),
        !arguments.has(NO_BUILD),
        arguments.has(WATCH),
        timeout(arguments));
  }

  static @Nullable Duration timeout(Arguments arguments) {
    String seconds = arguments.value(TIMEOUT).orElse(null);
    if (seconds == null) {
      return null;
    }
    if (!seconds.matches("\\d{1,7}(\\.\\d+)?") || Double.parseDouble(seconds) < 0.001) {
      throw new UsageException("--timeout takes a positive number of seconds");
    }
    return Duration.ofMillis((long) (Double.parseDouble(seconds) * 1000));
  }

  private static @Nullable String url(Arguments arguments) {
    String url = arguments.value(URL).orElse(null);
    if (url != null) {
      List.of(ENTRY, ENV, COMMAND, PR).forEach(option -> arguments.refuseTogether(URL, option));
      if (arguments.afterDashes() != null) {
        throw new UsageException(
            "--url takes no arguments after `--`; give them to the server when you start it");
      }
      if (!url.matches("(?i)https?://[^/\\s]\\S*")) {
        throw new UsageException(
            "--url takes an http or https URL, such as http://localhost:3000/mcp");
      }
    }
    return url;
  }

  private static SourceSpec.@Nullable PullRequest pullRequest(Arguments arguments) {
    String number = arguments.value(PR).orElse(null);
    if (number == null) {
      for (Option option : List.of(REMOTE, FOLLOW)) {
        if (arguments.has(option)) {
          throw new UsageException(option.flag() + " goes with --pr");
        }
      }
      return null;
    }
    if (!number.matches("0*[1-9]\\d{0,8}")) {
      throw new UsageException("--pr takes a positive number, such as --pr 42");
    }
    return new SourceSpec.PullRequest(
        Integer.parseInt(number),
        arguments.value(REMOTE).orElse(null),
        arguments.has(FOLLOW),
        arguments.has(YES));
  }

  private static Map<String, String> env(List<String> assignments, Host host) {
    Map<String, String> env = new LinkedHashMap<>();
    for (String assignment : assignments) {
      String[] parts = assignment.split("=", 2);
      if (!parts[0].matches("[A-Za-z_][\\w.-]*")) {
        throw new UsageException("--env takes KEY=VALUE, or the KEY of a variable that is set");
      }
      String value = parts.length == 2 ? parts[1] : host.env().get(parts[0]);
      if (value == null) {
        throw new UsageException(
            "--env "
                + Redactor.maskText(parts[0])
                + ": no such variable is set; export it, or write --env KEY=VALUE");
      }
      Arguments.refuseUndecodable("the variable " + parts[0], List.of(value));
      env.put(parts[0], value);
    }
    return env;
  }
}
