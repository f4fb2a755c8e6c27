package dev.mcpswap.launch.rewrite;

import dev.mcpswap.checkout.project.Dockerfile;
import dev.mcpswap.checkout.project.LaunchPaths;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.cmdline.LaunchFinder;
import dev.mcpswap.core.cmdline.LaunchLine;
import dev.mcpswap.core.cmdline.Runner;
import dev.mcpswap.core.cmdline.ServerCommand;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * What a container gave its server, in the terms of this machine.
 *
 * @param container the command that runs the container
 */
record ImageLaunch(ServerCommand container, Project project, LaunchPaths paths) {
  /** Options and words by which an image's defaults choose a network transport. */
  private static final String NETWORK_OPTION =
      "--?([\\w-]*-)?(port|host(name)?|addr(ess)?|listen|bind)|-p";

  private static final String NETWORK_WORD =
      "(?i)(--)?(sse|https?|streamable-?(http)?|http-?stream|websocket|ws)";

  /** What every image sets, and no server misses. */
  private static final String PLUMBING =
      "PATH|HOME|LANG|LC_ALL|TZ|DEBIAN_FRONTEND|VIRTUAL_ENV|JAVA_HOME|(PYTHON|UV_|PIP_|NPM_|PNPM_).*";

  /** The arguments with which the project's image starts, unless they are given. */
  static List<String> defaultArguments(Project project, LaunchPaths paths) {
    Dockerfile image = Dockerfile.in(project.folder());
    return withoutNetwork(
        withoutLaunch(concat(image.entryPoint(), image.command()), project, paths));
  }

  /** The variables that the command line sets. */
  Map<String, String> env() {
    Map<String, String> env = new LinkedHashMap<>();
    for (String variable : container.outer().values("-[it]*e|--env")) {
      String[] parts = variable.split("=", 2);
      if (parts.length == 2 && !parts[0].isEmpty()) {
        env.put(parts[0], String.join(",", outside(parts[1])));
      }
    }
    return env;
  }

  /** The variables that only the image sets. */
  List<String> imageOnly(Set<String> set) {
    return Dockerfile.in(project.folder()).variables().stream()
        .filter(name -> !set.contains(name) && !Regex.matches(name, PLUMBING))
        .toList();
  }

  /** The server's arguments: the image's own, and what follows the image on the command line. */
  List<String> arguments() {
    List<String> given =
        container.words().subList(container.argumentsFrom(), container.words().size());
    List<String> entryPoint = container.outer().values("--entrypoint");
    if (container.has(Runner.Role.CONTAINER) || !entryPoint.isEmpty()) {
      return withoutLaunch(concat(entryPoint, given), project, paths);
    }
    if (given.isEmpty()) {
      return defaultArguments(project, paths);
    }
    List<String> fixed =
        withoutNetwork(withoutLaunch(Dockerfile.in(project.folder()).entryPoint(), project, paths));
    return concat(
        fixed,
        startsWithLaunch(given, project, paths) ? withoutLaunch(given, project, paths) : given);
  }

  /** A path in the container as the paths here that are mounted at or below it; else the word. */
  List<String> outside(String word) {
    int start = word.startsWith("-") ? word.indexOf('=') + 1 : 0;
    String path = word.substring(start);
    List<String> below = new ArrayList<>();
    for (Map.Entry<String, String> mount : mounts().entrySet()) {
      if ((path + "/").startsWith(mount.getKey() + "/")) {
        return List.of(
            word.substring(0, start) + mount.getValue() + path.substring(mount.getKey().length()));
      } else if (start == 0 && path.length() > 1 && mount.getKey().startsWith(path + "/")) {
        below.add(mount.getValue());
      }
    }
    return below.isEmpty() ? List.of(word) : below;
  }

  /** From each place in the container to what is mounted there. Named volumes have no path here. */
  private Map<String, String> mounts() {
    Map<String, String> mounts = new LinkedHashMap<>();
    for (String volume : container.outer().values("-[it]*v|--volume")) {
      Matcher parts =
          Regex.of("((?:[/.~$]|[A-Za-z]:[/\\\\]).*?):(/[^:]*?)/?(:.*)?").matcher(volume);
      if (parts.matches()) {
        mounts.put(parts.group(2), parts.group(1));
      }
    }
    for (String mount : container.outer().values("--mount")) {
      Matcher source =
          Regex.of("(?:^|,)(?:src|source)=((?:[/.~$]|[A-Za-z]:[/\\\\])[^,]*)").matcher(mount);
      Matcher target =
          Regex.of("(?:^|,)(?:dst|destination|target)=([^,]*?)/?(?:,|$)").matcher(mount);
      if (source.find() && target.find()) {
        mounts.put(target.group(1), source.group(1));
      }
    }
    return mounts;
  }

  private static boolean startsWithLaunch(List<String> words, Project project, LaunchPaths paths) {
    return !words.isEmpty()
        && (!LaunchFinder.any(words).command().calls().isEmpty()
            || LaunchFinder.any(words).script() != null
            || project.matcher().find(words.subList(0, 1), paths, false).isPresent());
  }

  /** The first word is the program, or a script that hands over to the launch after it. */
  private static List<String> withoutLaunch(
      List<String> command, Project project, LaunchPaths paths) {
    LaunchLine line =
        project.matcher().find(command, paths, false).orElseGet(() -> LaunchFinder.any(command));
    if (line.beyond() != null) {
      return List.of();
    }
    ServerCommand launch = line.command();
    List<String> rest =
        launch.argumentsFrom() < 0
            ? command.stream().skip(1).toList()
            : launch.words().subList(launch.argumentsFrom(), launch.words().size());
    boolean handsOver =
        !project.matcher().isName(launch.subject()) && startsWithLaunch(rest, project, paths);
    return handsOver ? withoutLaunch(rest, project, paths) : rest;
  }

  private static List<String> withoutNetwork(List<String> arguments) {
    List<String> kept = new ArrayList<>();
    int at = 0;
    while (at < arguments.size()) {
      String[] option = arguments.get(at).split("=", 2);
      boolean hasNext =
          option.length == 1
              && option[0].startsWith("-")
              && at + 1 < arguments.size()
              && !arguments.get(at + 1).startsWith("-");
      String value = hasNext ? arguments.get(at + 1) : option[option.length - 1];
      if (Regex.matches(option[0], NETWORK_OPTION) || Regex.matches(value, NETWORK_WORD)) {
        at += hasNext ? 1 : 0;
      } else if (!Regex.matches(option[0], NETWORK_WORD)) {
        kept.add(arguments.get(at));
      }
      at++;
    }
    return kept;
  }

  private static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
