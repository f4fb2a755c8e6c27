package dev.mcpswap.core.cmdline;

import dev.mcpswap.core.Regex;
import java.util.List;

/**
 * A runner as it stands in a command line.
 *
 * @param at the index of its program
 */
public record RunnerCall(Runner runner, String program, int at, List<Option> options) {
  /**
   * One of its options, in the words from {@code from} up to {@code to}.
   *
   * @param value empty for a switch
   */
  public record Option(String name, String value, int from, int to) {
    public boolean is(String names) {
      return Regex.matches(name, names);
    }
  }

  public boolean is(Runner.Role role) {
    return runner.role() == role;
  }

  public boolean isOf(String family) {
    return runner.family().equals(family);
  }

  /** The values of the options that match {@code names}. */
  public List<String> values(String names) {
    return options.stream().filter(option -> option.is(names)).map(Option::value).toList();
  }

  /** The options that make the runner change its working folder. For node, -C is a condition. */
  public String folderOptions() {
    return isOf("node") ? "--cwd" : "--(directory|cwd|dir|cd|prefix)|-C";
  }

  /** The options that name a project's folder or manifest, with or without going there. */
  public String projectOptions() {
    return folderOptions()
        + "|--(project|manifest-path)"
        + (isOf("task") ? "|-f|--file" : isOf("poetry") ? "|-P" : "");
  }
}
