package dev.mcpswap.launch.rewrite;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Dialect;
import dev.mcpswap.checkout.project.LaunchPaths;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.checkout.project.ServerJson;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.Runner;
import dev.mcpswap.core.cmdline.ServerCommand;
import dev.mcpswap.core.secrets.Harmless;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.Host;
import dev.mcpswap.launch.source.Overrides;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives an agent that has no entry something to start from: what the other agents agree on, else
 * what the project publishes. Only what is known to be no secret is copied from one agent to
 * another.
 *
 * @param others the other agents' launches of the project, by the agent's name
 */
public record LaunchFromOtherAgents(
    Map<String, Lender> others, Project project, Overrides overrides) {
  private static final String HAS_VARIABLE = "(?s).*(\\$|\\{(env|file):).*";

  /** Another agent's entry. */
  public record Lender(CLIInfo cli, PreviousLaunch launch) {}

  public PreviousLaunch insteadOf(PreviousLaunch none) {
    List<String> remarks = new ArrayList<>();
    Set<String> missing = new TreeSet<>();
    Set<String> restrictions = new LinkedHashSet<>();
    Map<List<String>, Lender> byArguments = new LinkedHashMap<>();
    Set<String> holders = new HashSet<>();
    Set<String> withArguments = new HashSet<>();
    for (Map.Entry<String, Lender> named : others.entrySet()) {
      Lender other = named.getValue();
      PreviousLaunch launch = other.launch();
      AgentQuoting spelling = new AgentQuoting(other.cli(), launch.words(), launch.line());
      Dialect dialect = other.cli().dialect();
      KeptSettings theirs = KeptSettings.of(launch, spelling, dialect, project);
      Set<String> variables = variablesOf(other, theirs);
      if (!variables.isEmpty()) {
        missing.addAll(variables);
        holders.add(named.getKey());
      }
      restrictions.addAll(theirs.restrictions());
      restrictions.addAll(Restrictions.ofRemote(launch.entry(), dialect));

      if (theirs.arguments() != null
          && !launch.words().isEmpty()
          && launch.command().kind() != ServerCommand.Kind.BRIDGE) {
        byArguments.putIfAbsent(Value.array(theirs.arguments()).stringItems(), other);
        withArguments.add(named.getKey());
      }
    }

    boolean wanted = overrides.kind() == Overrides.Kind.NONE;
    PreviousLaunch start = none;
    List<String> arguments;
    if (byArguments.size() == 1) {
      Map.Entry<List<String>, Lender> agreed = byArguments.entrySet().iterator().next();
      arguments = harmless(agreed.getKey(), wanted ? missing : new HashSet<>());
      if (wanted && !arguments.equals(agreed.getKey())) {
        holders.addAll(withArguments);
      }
      start = launchAlone(agreed.getValue().launch()).orElse(none);
    } else {
      arguments = published(none.paths(), wanted ? remarks : new ArrayList<>());
      if (wanted && !byArguments.isEmpty()) {
        remarks.add(
            "the other CLIs disagree on the server's arguments, so it gets none of theirs; to give"
                + " the same to all, add them after `--`");
      }
    }
    Stream.concat(
            missing.stream(),
            wanted ? byArguments.keySet().stream().flatMap(List::stream) : Stream.empty())
        .filter(word -> Restrictions.isNamedAsOne(word) && !arguments.contains(word))
        .map(word -> word.replaceFirst("(?s)=.*", ""))
        .forEach(restrictions::add);
    if (!missing.isEmpty()) {
      remarks.add(
          "runs the server without "
              + String.join(", ", missing)
              + ", which "
              + String.join(", ", others.keySet().stream().filter(holders::contains).toList())
              + (holders.size() == 1 ? " has" : " have")
              + ": variables, and arguments that could be secrets, are not copied between CLIs;"
              + " give them with --env, or after `--`");
    }
    return start.standingInFor(
        none, arguments.stream().map(Value::of).toList(), remarks, List.copyOf(restrictions));
  }

  /** The variables that another agent gives the server, and that the new entry will lack. */
  private Set<String> variablesOf(Lender other, KeptSettings theirs) {
    ServerCommand command = other.launch().command();
    Set<String> names = new HashSet<>(other.cli().dialect().env(other.launch().entry()).keySet());
    names.addAll(theirs.env().keySet());
    command.words().subList(0, command.start()).stream()
        .filter(word -> Regex.matches(word, "(?s)\\w+=.*"))
        .forEach(word -> names.add(word.substring(0, word.indexOf('='))));
    names.removeAll(overrides.env().keySet());
    return names;
  }

  /** The arguments of a server that no agent has: those that a first swap would give it. */
  public static List<String> publishedArguments(Project project, Overrides overrides, Host host) {
    LaunchPaths paths = new LaunchPaths(host.env(), null, host.cwd(), true);
    PreviousLaunch none = PreviousLaunch.of(List.of(), paths, project);
    return new LaunchFromOtherAgents(Map.of(), project, overrides)
        .insteadOf(none)
        .keptArguments()
        .stringItems();
  }

  /** Whether nothing in a command line could be a secret. */
  public static boolean takesAllOf(List<String> words) {
    int from = ServerCommand.parse(words).argumentsFrom();
    List<String> arguments = from < 0 ? List.of() : words.subList(from, words.size());
    return Redactor.maskWords(words).equals(words)
        && IntStream.range(0, arguments.size()).allMatch(at -> Harmless.isArgument(arguments, at));
  }

  /** The runner and what it runs, without wrappers, if that means the same in any agent. */
  private Optional<PreviousLaunch> launchAlone(PreviousLaunch theirs) {
    ServerCommand command = theirs.command();
    int end = Math.max(command.start(), command.argumentsFrom());
    List<String> words = command.words().subList(command.start(), end);
    boolean portable =
        theirs.runsProject()
            && command.kind() != ServerCommand.Kind.IMAGE
            && !command.has(Runner.Role.CATALOGUE)
            && command.elsewhereAt() < 0
            && theirs.line().beyond() == null
            && Redactor.maskWords(words).equals(words)
            && words.stream().noneMatch(word -> Regex.matches(word, HAS_VARIABLE));
    Path folder = theirs.paths().beforeRunner(command).orElse(theirs.paths().agentFolder());
    LaunchPaths paths = new LaunchPaths(theirs.paths().variables(), null, folder, true);
    return portable
        ? Optional.of(PreviousLaunch.of(words.stream().map(Value::of).toList(), paths, project))
        : Optional.empty();
  }

  private List<String> published(LaunchPaths paths, List<String> remarks) {
    Optional<List<String>> listed = ServerJson.in(project.folder()).arguments();
    List<String> scripted =
        project.ecosystems().stream()
            .flatMap(each -> each.defaultArguments(project.folder()).stream())
            .toList();
    List<String> words =
        listed
            .map(all -> all.stream().dropWhile(project.matcher()::isName).toList())
            .orElseGet(
                () -> scripted.isEmpty() ? ImageLaunch.defaultArguments(project, paths) : scripted);
    List<String> arguments = words.stream().filter(word -> !word.contains("$")).toList();
    if (!arguments.isEmpty()) {
      String file =
          listed.isPresent() ? "server.json" : scripted.isEmpty() ? "Dockerfile" : "start script";
      String shown = Shell.join(Redactor.maskWords(arguments));
      remarks.add("the new entry has the arguments from the project's " + file + ": " + shown);
    }
    return arguments;
  }

  /**
   * Also leaves out variables, which each agent spells its own way, and adds the flags to {@code
   * left}.
   */
  private static List<String> harmless(List<String> words, Set<String> left) {
    List<String> kept = new ArrayList<>();
    for (int at = 0; at < words.size(); at++) {
      String word = words.get(at);
      if (Harmless.isArgument(words, at) && !Regex.matches(word, HAS_VARIABLE)) {
        kept.add(word);
      } else if (!word.startsWith("-")
          && !kept.isEmpty()
          && Regex.matches(words.get(at - 1), "-[\\w-]+")
          && kept.get(kept.size() - 1).equals(words.get(at - 1))) {
        left.add(kept.remove(kept.size() - 1));
      } else {
        left.add(
            word.startsWith("-")
                ? word.replaceFirst("(?s)^(--[^=]*|-.).*", "$1")
                : "argument " + (at + 1));
      }
    }
    return kept;
  }
}
