package dev.mcpswap.launch.rewrite;

import dev.mcpswap.agent.Dialect;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.Runner;
import dev.mcpswap.core.cmdline.RunnerCall;
import dev.mcpswap.core.cmdline.ServerCommand;
import dev.mcpswap.core.secrets.Harmless;
import dev.mcpswap.core.secrets.Redactor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * Finds what may limit a server, in the parts of a launch that a swap leaves behind. No list of
 * restrictions is complete, so whatever is not known to be something else counts as one. Each comes
 * as a few words that are safe to show.
 */
public final class Restrictions {
  private static final String CONTAINER_PLUMBING =
      "-[itd]++|-[it]*+[ewplh]|--(?:interactive|tty|rm|init|env|name|pull|platform|entrypoint|workdir"
          + "|publish|label|add-host|hostname|restart|log-driver|quiet|gpus)";
  private static final String MOUNT = "-[it]*v|--volume|--mount";
  private static final String READ_ONLY_MOUNT = ".*[:,](?:ro|readonly)(?:=(?:true|1))?(?:,.*)?";
  private static final String NAME =
      "(?i)ro|.*(?:read.?only|no.?write|allow|deny|restrict|disable|exclude|safe.?mode|access.?mode|toolsets|dry.?run).*";

  private Restrictions() {}

  static List<String> ofContainer(ServerCommand container) {
    if (container.has(Runner.Role.CONTAINER)
        || String.join(" ", container.words()).contains("compose run")) {
      // Its mounts and limits were set when it was made, and are not on this command line.
      return List.of("the settings of the container " + Redactor.maskText(container.subject()));
    }
    return container.outer().options().stream()
        .filter(Restrictions::mayRestrict)
        .map(option -> container.words().subList(option.from(), option.to()))
        .map(words -> Shell.join(Redactor.maskWords(words)))
        .toList();
  }

  private static boolean mayRestrict(RunnerCall.Option option) {
    if (option.is(MOUNT)) {
      return Regex.matches(option.value(), READ_ONLY_MOUNT);
    }
    return !option.is(CONTAINER_PLUMBING)
        && !(option.is("--net(?:work)?") && option.value().equals("host"));
  }

  /** Deno's permissions, which end where another program runs the server. */
  static List<String> ofRunner(ServerCommand command) {
    boolean limited =
        command.calls().stream()
            .anyMatch(call -> call.isOf("deno") && call.values("-A|--allow-all").isEmpty());
    return limited ? List.of("deno's permissions") : List.of();
  }

  /** None if the entry has no URL. */
  static List<String> ofRemote(Value entry, Dialect dialect) {
    Value.Text url = dialect.url(entry).orElse(null);
    return url == null
        ? List.of()
        : ofRemote(url.text(), dialect.headers(entry, name -> Optional.empty()));
  }

  static List<String> ofRemote(String url, Map<String, Value.Text> headers) {
    List<String> found = ofUrl(url);
    headers.forEach((name, value) -> ofHeader(name, value.text()).forEach(found::add));
    return found;
  }

  /** Of a proxy's arguments, such as those of mcp-remote. */
  static List<String> ofBridge(List<String> words) {
    Stream<String> urls =
        words.stream()
            .filter(word -> Regex.matches(word, "https?://.*"))
            .flatMap(url -> ofUrl(url).stream());
    Stream<String> headers =
        words.stream()
            .filter(word -> Regex.matches(word, "[\\w-]++:(?!//).*"))
            .map(word -> word.split(": *", 2))
            .flatMap(header -> ofHeader(header[0], header[1]));
    Stream<String> options = words.stream().filter(word -> Regex.matches(word, "--ignore-tools?"));
    return Stream.of(urls, headers, options).flatMap(each -> each).toList();
  }

  /** The names of variables that are not mere credentials. */
  public static List<String> ofVariables(Collection<String> names) {
    return names.stream().filter(name -> !Redactor.isSecret(name, "")).toList();
  }

  /** For where most of what is left out is no restriction, and only its name can tell. */
  static boolean isNamedAsOne(String word) {
    return Regex.matches(word, "-.*|\\w++") && Regex.matches(word, NAME);
  }

  /** Its parameters, and a path that goes on after the endpoint, as in {@code /mcp/readonly}. */
  private static List<String> ofUrl(String url) {
    String path =
        Regex.replaceFirst(Redactor.maskText(url), "^\\w++://[^/?]*+", "")
            .replaceFirst("[?#].*", "");
    List<String> found = new ArrayList<>();
    if (Regex.matches(
        path, ".*/mcp/(?!(?:sse|mcp|stream|v\\d++|\\*++)?/?$)[^*]++|(?i:.*read.?only.*)")) {
      found.add("the path " + path);
    }
    Matcher parameter = Regex.of("[?&]([\\w.-]++)=?([^&#]*+)").matcher(url);
    while (parameter.find()) {
      String name = parameter.group(1);
      String value = parameter.group(2);
      if (!Redactor.isCredential(name, value)) {
        found.add("?" + name + (Harmless.isVariable(name, value) ? "=" + value : ""));
      }
    }
    return found;
  }

  private static Stream<String> ofHeader(String name, String value) {
    return Redactor.isCredential(name, value)
            || Regex.matches(name, "(?i)accept|content-type|user-agent")
        ? Stream.empty()
        : Stream.of("the header " + name);
  }
}
