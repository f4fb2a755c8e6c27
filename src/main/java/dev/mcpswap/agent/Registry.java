package dev.mcpswap.agent;

import dev.mcpswap.core.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The agents that a run knows, in the order in which they are shown.
 *
 * @param usual how many of them, counted from the first, get a new entry without being named
 * @param mistake why the user's own rows are missing, if they are
 */
public record Registry(List<CLIInfo> all, int usual, @Nullable Problem mistake) {

  public static Registry of(List<CLIInfo> usual, List<CLIInfo> others) {
    return new Registry(usual, usual.size(), null).and(others);
  }

  public Registry and(List<CLIInfo> others) {
    List<CLIInfo> more = new ArrayList<>(all);
    more.addAll(others);
    return new Registry(List.copyOf(more), usual, mistake);
  }

  public Registry with(Problem inUserRows) {
    return new Registry(all, usual, inUserRows);
  }

  /** Throws the {@link #mistake}, for work that would otherwise leave an agent out unsaid. */
  public void requireComplete() {
    if (mistake != null) {
      throw mistake;
    }
  }

  public boolean isUsual(CLIInfo cli) {
    return names().subList(0, usual).contains(cli.name());
  }

  public List<String> names() {
    return all.stream().map(CLIInfo::name).toList();
  }

  /** The names of the agents that open a conversation in this way, for a message. */
  public String openingWith(LaunchRules.FirstRequest request) {
    return all.stream()
        .filter(cli -> cli.launchRules().firstRequest() == request)
        .map(CLIInfo::name)
        .collect(Collectors.joining(", "));
  }

  public Optional<CLIInfo> named(String name) {
    for (CLIInfo cli : all) {
      if (cli.name().equals(name) || cli.aliases().contains(name)) {
        return Optional.of(cli);
      }
    }
    return Optional.empty();
  }
}
