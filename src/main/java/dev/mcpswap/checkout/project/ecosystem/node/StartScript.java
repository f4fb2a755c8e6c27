package dev.mcpswap.checkout.project.ecosystem.node;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.RunnerCall;
import dev.mcpswap.core.cmdline.ServerCommand;
import dev.mcpswap.core.cmdline.ShellScript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What {@code npm start} would run, if that is one file.
 *
 * @param before the commands that come first, as a shell's line; mostly empty
 */
record StartScript(ServerCommand command, Map<String, String> env, String before) {
  private static final int MAX_HOPS = 3;
  private static final String NETWORK =
      "(?i)--(port|host|http|sse).*|(--\\w+=)?(sse|(streamable-?)?http)";

  static Optional<StartScript> of(Value manifest) {
    Value scripts = manifest.get("scripts");
    String name = scripts.get("start:stdio").isPresent() ? "start:stdio" : "start";
    List<String> before = new ArrayList<>();
    for (int hop = 0; hop < MAX_HOPS && scripts.get(name).isPresent(); hop++) {
      List<String> parts = List.of(scripts.get(name).string().orElse("").split("&&", -1));
      before.addAll(parts.subList(0, parts.size() - 1));
      String last = parts.get(parts.size() - 1);
      List<String> words =
          new ArrayList<>(
              Regex.contains(last, "[|;<>$`&]") ? List.of() : ShellScript.of(last).words());
      Map<String, String> env = new LinkedHashMap<>();
      while (!words.isEmpty() && Regex.matches(words.get(0), "cross-env|env|\\w+=.*")) {
        String[] setting = words.remove(0).split("=", 2);
        if (setting.length == 2) {
          env.put(setting[0], setting[1]);
        }
      }
      ServerCommand command = ServerCommand.parse(words);
      if (command.calls().isEmpty()
          || command.start() > 0
          || command.runsCode()
          || before.stream().anyMatch(part -> part.strip().startsWith("cd "))) {
        return Optional.empty();
      }
      if (!command.runsTask() || !scripts.get(command.subject()).isPresent()) {
        return Optional.of(new StartScript(command, env, String.join("&&", before).strip()))
            .filter(any -> command.inner().isOf("node"));
      }
      name = command.subject();
    }
    return Optional.empty();
  }

  /** What has to run first, where no script is there to build. */
  Optional<String> build() {
    return Optional.of(before).filter(line -> !line.isEmpty());
  }

  String runner() {
    return command.inner().program();
  }

  /**
   * The runner's options, with the files that they name by their full paths. A watcher would only
   * restart it.
   */
  List<String> options(Path folder) {
    List<String> words = new ArrayList<>();
    for (RunnerCall.Option option : command.inner().options()) {
      if (!option.is("--(watch|inspect|hot).*") && Regex.matches(runner(), "node|bun")) {
        String value =
            option.is("--(require|import|(experimental-)?loader|env-file.*)|-r")
                ? located(option, folder)
                : option.value();
        words.addAll(
            value.isEmpty()
                ? List.of(option.name())
                : option.name().startsWith("--")
                    ? List.of(option.name() + "=" + value)
                    : List.of(option.name(), value));
      }
    }
    return words;
  }

  /**
   * The server's own arguments, with files by their full paths, unless they choose another
   * transport than stdio.
   */
  List<String> arguments(Path folder) {
    List<String> own = command.words().subList(command.argumentsFrom(), command.words().size());
    return own.stream().anyMatch(word -> Regex.matches(word, NETWORK))
        ? List.of()
        : own.stream()
            .map(
                word ->
                    Regex.matches(word, "[\\w./-]*[./][\\w./-]*")
                            && Files.exists(folder.resolve(word))
                        ? folder.resolve(word).normalize().toString()
                        : word)
            .toList();
  }

  /** Node looks for these from its working folder, which is the agent's. */
  private static String located(RunnerCall.Option option, Path folder) {
    if (option.is("--env-file.*") || option.value().startsWith(".")) {
      return folder.resolve(option.value()).normalize().toString();
    }
    return NodeRuntime.installed(option.value(), folder, !option.is("--require|-r"))
        .map(Path::toString)
        .orElse(option.value());
  }
}
