package dev.mcpswap.launch.rewrite;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.entry.Shape;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.CmdCall;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.process.WindowsCommand;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Makes a command line one that every agent on Windows can start: its program by its full path, and
 * {@code cmd /c} before a shim, which several agents cannot start themselves.
 */
record WindowsLaunch(Host host, CLIInfo cli, AgentQuoting spelling) {
  /** {@code name} as the entry has it already: a second spelling would be a second value. */
  static String variableName(String name, Set<String> existing) {
    return existing.stream().filter(name::equalsIgnoreCase).findFirst().orElse(name);
  }

  /** Takes all the entry's words, and those of them that mcpswap has chosen. */
  List<Value.Text> of(List<Value.Text> words, List<String> chosen) {
    if (cli.dialect().shape().form() == Shape.Form.SHELL_LINE) {
      throw new Problem(
          cli.name()
              + " hands its launch to a shell, and mcpswap cannot quote for that on Windows; edit"
              + " its entry by hand");
    }
    List<String> texts = Value.array(words).stringItems();
    List<Value.Text> result = new ArrayList<>(words);
    int launch = CmdCall.launchAt(texts);
    if (launch > 0) {
      // The entry's own cmd stays, for the sake of a variable or a second command in it.
      WindowsCommand.refuseWhatCmdChanges(chosen);
      if (WindowsCommand.cmdFor(texts.get(launch)).contains("call")
          && !texts.get(launch - 1).equalsIgnoreCase("call")) {
        // After call, cmd reads the line a second time.
        WindowsCommand.refuseWhatCmdChanges(
            texts.stream().filter(word -> word.contains("^") || word.contains("%%")).toList());
        result.add(launch, Value.of("call"));
      }
      return result;
    }
    // What has not been built yet is not found, and has its full path already.
    Optional<String> found = host.which(texts.get(0)).map(Path::toString);
    found.ifPresent(path -> result.set(0, spelling.literals(List.of(path)).get(0)));
    String program = found.orElse(texts.get(0));
    if (WindowsCommand.isShim(program)) {
      WindowsCommand.refuseWhatCmdChanges(Value.array(result).stringItems());
      result.addAll(0, spelling.literals(WindowsCommand.cmdFor(program)));
    }
    return result;
  }
}
