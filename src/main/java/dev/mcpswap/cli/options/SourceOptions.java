package dev.mcpswap.cli.options;

import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.core.Choices;
import dev.mcpswap.core.cmdline.Bridge;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.Host;
import dev.mcpswap.launch.source.MergeBase;
import dev.mcpswap.launch.source.SourceSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options that choose the code to run. */
public final class SourceOptions {
  public static final Option TIMEOUT =
      Option.valued(
          "--timeout",
          "SECONDS",
          "How long a server may take to answer (120). If you give it, it also limits the build and"
              + " git.");

  private static final Option URL =
      Option.valued(
          "--url",
          "URL",
          "Use a server that you run yourself, over HTTP. It has to speak Streamable HTTP, and"
              + " nothing is built. A swapped entry keeps its headers and credentials only if it"
              + " had a URL with the same scheme, host and port. A server that asks for a sign-in"
              + " is swapped with a warning, unless the entry is watched.");

  private static final Option HEADER =
      Option.valued(
              "--header",
              "'NAME: VALUE'",
              "Send this header to a server that speaks HTTP. Use it for a token, since mcpswap"
                  + " does not sign in with OAuth. Its value is never printed, and does not follow"
                  + " a redirect to another origin.")
          .repeated();

  public static final Option WATCH =
      Option.toggle(
          "--watch",
          "Rebuild and restart the server after each edit. The agents stay connected, and their"
              + " calls are recorded for `mcpswap logs`. An old server has three seconds to clean"
              + " up after its input is closed, and three more after SIGTERM. A watcher in the"
              + " entry, such as node --watch, is turned off. With --command or --no-build, an edit"
              + " only restarts the server. At most 200,000 files can be watched. With --url, the"
              + " agents stay connected while you restart the server yourself.");

  public static final Option NO_WATCH =
      Option.toggle(
          "--no-watch",
          "End an earlier --watch. A later swap otherwise keeps it." + " --follow ends it too.");

  public static final Option BASE =
      Option.valued(
          "--base",
          "REF",
          "Compare with where the code branched off REF. If you give --pr or --ref and have no"
              + " entry for the server, the default is the remote's default branch.");

  private static final Option ENTRY =
      Option.valued(
          "--entry",
          "NAME",
          "What to run, if the project has several programs. It can be a script, bin, binary, main"
              + " package, main class, file or module.");
  private static final Option ENV =
      Option.valued(
              "--env",
              "KEY[=VALUE]",
              "Set a variable for the server. Without a value, it is copied from your environment.")
          .repeated();
  private static final Option COMMAND =
      Option.valued(
          "--command",
          "EXE",
          "Run EXE, with the arguments after --. Your working tree is not built. With --pr, --ref"
              + " or --base, that commit is built, and the command's paths move into its checkout."
              + " It is refused there if it names nothing in your checkout.");
  private static final Option PR =
      Option.valued(
          "--pr",
          "N|URL",
          "Use this pull or merge request. Its current commit takes the place of your working tree,"
              + " and its code runs as you. It is fetched with your repository's own git settings,"
              + " which takes git 2.31 or newer, and git never prompts.");
  private static final Option REF =
      Option.valued(
          "--ref",
          "REF",
          "Use this branch, tag or commit. It can be local or on the remote. Your repository is"
              + " searched first, unless you give --remote. A commit on a remote must be in one of"
              + " its branches or tags.");
  private static final Option REMOTE =
      Option.valued(
          "--remote",
          "NAME",
          "The git remote that has the pull request or ref. The default is gh's default remote, or"
              + " else upstream, github or origin."
              + " A URL given to --pr chooses the remote that leads to it.");
  private static final Option FOLLOW =
      Option.toggle(
          "--follow",
          "With --pr, fetch its newest commit at every start. This works for Python and Node. The"
              + " agents then run whatever is pushed next. A Node package must be at the"
              + " repository's root, and build in its prepare script.");
  private static final Option YES =
      Option.toggle(
          "--yes",
          "Answer yes to every question. mcpswap asks before it runs a pull request that may come"
              + " from a fork, drops what may be a restriction, has several agents call a tool that"
              + " may write, or copies a secret to another file.");
  private static final Option NO_BUILD =
      Option.toggle("--no-build", "Skip the build, and use what is already built.");

  /** Those that every command which runs code takes. */
  public static final List<Option> SHARED =
      List.of(ENTRY, ENV, COMMAND, PR, REF, REMOTE, FOLLOW, URL, HEADER, YES, NO_BUILD, TIMEOUT);

  private SourceOptions() {}

  public static SourceSpec read(Arguments arguments, Host host) {
    List.of(FOLLOW, ENTRY).forEach(option -> arguments.refuseTogether(COMMAND, option));
    arguments.refuseTogether(PR, REF);
    List.of(FOLLOW, NO_WATCH).forEach(option -> arguments.refuseTogether(WATCH, option));
    List<String> command = new ArrayList<>(arguments.value(COMMAND).stream().toList());
    command.addAll(
        command.isEmpty() ? List.of() : requireNonNullElse(arguments.afterDashes(), List.of()));
    SourceSpec.Watch unwatched =
        arguments.has(NO_WATCH) ? SourceSpec.Watch.OFF : SourceSpec.Watch.UNSAID;
    return new SourceSpec(
        new Choices(arguments.value(ENTRY).orElse(null), command, null),
        url(arguments),
        headers(arguments.values(HEADER)),
        revision(arguments),
        arguments.afterDashes(),
        env(arguments.values(ENV), host),
        !arguments.has(NO_BUILD),
        arguments.has(WATCH) ? SourceSpec.Watch.ON : unwatched,
        arguments.has(YES),
        timeout(arguments));
  }

  public static MergeBase.Request base(Arguments arguments) {
    return new MergeBase.Request(ref(arguments, BASE), arguments.value(REMOTE).orElse(null));
  }

  public static @Nullable Duration timeout(Arguments arguments) {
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
      List.of(ENTRY, ENV, COMMAND, PR, REF)
          .forEach(option -> arguments.refuseTogether(URL, option));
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

  private static Map<String, String> headers(List<String> lines) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String line : lines) {
      // The error quotes nothing, since the line may be all secret.
      if (!line.matches("[\\w!#%&*+.^|~-]+:[ \\t]*[!-~][\\t -~]*")) {
        throw new UsageException(
            "--header takes 'NAME: VALUE', on one line, in ASCII and with a value");
      }
      Bridge.headersIn(line)
          .forEach((name, value) -> headers.merge(name, value, (one, next) -> one + ", " + next));
    }
    return headers;
  }

  private static SourceSpec.@Nullable Revision revision(Arguments arguments) {
    if (arguments.has(FOLLOW) && !arguments.has(PR)) {
      throw new UsageException("--follow goes with --pr");
    }
    if (arguments.has(REMOTE) && Stream.of(PR, REF, BASE).noneMatch(arguments::has)) {
      throw new UsageException("--remote goes with --pr, --ref or diff's --base");
    }
    String remote = arguments.value(REMOTE).orElse(null);
    String ref = ref(arguments, REF);
    if (ref != null) {
      return new SourceSpec.Ref(ref, remote);
    }
    return arguments.value(PR).map(given -> pullRequest(given, remote, arguments)).orElse(null);
  }

  private static SourceSpec.PullRequest pullRequest(
      String given, @Nullable String remote, Arguments arguments) {
    // A link may lead to any tab or comment of the pull request.
    String link =
        "(?<scheme>https?://)?(?:[^/]*@)?(?<page>[^/]+/[^/]+/[^?#]+?)(?:/-)?/(?:pulls?|merge_requests)/";
    Matcher parts =
        Pattern.compile("(?:[#!]?|" + link + ")0*(?<number>[1-9]\\d{0,8})(?<rest>[/?#.].*)?")
            .matcher(given);
    if (!parts.matches() || (parts.group("page") == null && parts.group("rest") != null)) {
      throw new UsageException(
          "--pr takes a positive number, such as 42 or '#42', or the URL of a pull or merge"
              + " request");
    }
    String scheme = requireNonNullElse(parts.group("scheme"), "https://");
    return new SourceSpec.PullRequest(
        Integer.parseInt(parts.group("number")),
        parts.group("page") == null ? null : scheme + parts.group("page"),
        remote,
        arguments.has(FOLLOW));
  }

  private static @Nullable String ref(Arguments arguments, Option option) {
    String name = arguments.value(option).orElse(null);
    if (name != null && name.matches("(?s)[-^].*|.*(\\.\\.|[:*?\\p{Cntrl}]).*")) {
      throw new UsageException(option.flag() + " takes one branch, tag or commit");
    }
    return name;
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
