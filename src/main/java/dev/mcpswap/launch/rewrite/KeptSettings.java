package dev.mcpswap.launch.rewrite;

import dev.mcpswap.agent.Dialect;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.LaunchFinder;
import dev.mcpswap.core.cmdline.Runner;
import dev.mcpswap.core.cmdline.ServerCommand;
import dev.mcpswap.core.secrets.Redactor;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the server was given by its previous launch, whichever code runs next: its arguments and a
 * container's variables.
 *
 * @param arguments null if they cannot be told from the rest of the launch
 * @param remarks what it was given and gets no more
 * @param restrictions what of that may have limited it; see {@link Restrictions}
 */
record KeptSettings(
    @Nullable List<Value.Text> arguments,
    Map<String, Value.Text> env,
    List<String> remarks,
    List<String> restrictions) {

  static KeptSettings of(
      PreviousLaunch previous, AgentQuoting spelling, Dialect dialect, Project project) {
    ServerCommand command = previous.command();
    boolean known = command.argumentsFrom() >= 0 && previous.line().beyond() == null;
    List<Value.Text> arguments =
        known
            ? spelling.old(command.argumentsFrom(), command.words().size())
            : previous.words().isEmpty() ? List.of() : null;
    Map<String, Value.Text> env = new LinkedHashMap<>();
    List<String> remarks = new ArrayList<>();
    List<String> restrictions = new ArrayList<>();
    if (dialect.url(previous.entry()).isPresent() || command.kind() == ServerCommand.Kind.BRIDGE) {
      restrictions.addAll(Restrictions.ofBridge(command.words()));
      remarks.add(
          "the server was a remote one: a token or a restriction in its URL or headers no longer"
              + " applies; give the checkout its own with --env or --header, or after `--`");
    } else if (command.has(Runner.Role.CATALOGUE)
        && command.subjectAt() + 1 < command.words().size()) {
      List<String> settings =
          command.words().subList(command.subjectAt() + 1, command.words().size());
      settings.stream()
          .filter(
              word -> word.startsWith("--") && !Redactor.isSecret(word.replaceFirst("=.*", ""), ""))
          .forEach(word -> restrictions.add(word.replaceFirst("(?s)=.*", "")));
      remarks.add(
          "what "
              + command.inner().program()
              + " was given no longer applies ("
              + Shell.join(Redactor.maskWords(settings))
              + "); give the checkout its settings with --env, or after `--`");
    }

    boolean isImage = command.kind() == ServerCommand.Kind.IMAGE;
    Optional<ServerCommand> container =
        isImage || command.elsewhereAt() < 0
            ? Optional.of(command).filter(any -> isImage)
            : LaunchFinder.containerAt(command.words(), command.elsewhereAt());
    container.map(Restrictions::ofContainer).ifPresent(restrictions::addAll);
    if (container.isPresent() && arguments != null) {
      ImageLaunch image = new ImageLaunch(container.get(), project, previous.paths());
      List<String> inside = isImage ? image.arguments() : Value.array(arguments).stringItems();
      List<Value.Text> old = spelling.old(0, command.words().size());
      arguments =
          inside.stream()
              .flatMap(word -> image.outside(word).stream())
              .map(word -> asWritten(word, old))
              .toList();
      image.env().forEach((name, value) -> env.put(name, Value.of(value)));
      remarks.add(
          "this takes the server out of its container: it now has your files and your network, and"
              + " mounts no longer limit it, not even read-only ones");
      Set<String> set = new HashSet<>(env.keySet());
      set.addAll(dialect.env(previous.entry()).keySet());
      List<String> imageOnly = image.imageOnly(set);
      if (!imageOnly.isEmpty()) {
        remarks.add(
            "only the image sets "
                + String.join(", ", imageOnly)
                + "; add with --env what the server needs of that");
      }
    } else if (command.elsewhereAt() >= 0) {
      remarks.add(
          "the server ran through "
              + command.words().get(command.elsewhereAt())
              + ", and now runs on this machine, with your files and your network");
    }

    List<Value.Text> kept =
        previous.keptArguments().items().stream()
            .filter(Value.Text.class::isInstance)
            .map(Value.Text.class::cast)
            .toList();
    boolean replaced = previous.keptArguments().isPresent() && !kept.equals(arguments);
    return new KeptSettings(replaced ? kept : arguments, env, remarks, restrictions);
  }

  /** A word of the entry keeps its spelling. */
  private static Value.Text asWritten(String word, List<Value.Text> old) {
    return old.stream().filter(each -> each.text().equals(word)).findFirst().orElse(Value.of(word));
  }
}
