package dev.mcpswap.launch.rewrite;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Dialect;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.checkout.project.ProjectMatcher;
import dev.mcpswap.config.plan.NewLaunch;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.Bridge;
import dev.mcpswap.core.cmdline.PackageSpec;
import dev.mcpswap.core.cmdline.Runner;
import dev.mcpswap.core.cmdline.ServerCommand;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import dev.mcpswap.launch.source.Overrides;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry's way from its previous launch to the new code. Only which copy of the code runs is
 * changed, and whatever else cannot stay is among the result's remarks.
 *
 * <p>Making one refuses what cannot be swapped. {@link #choice} then goes to the build, and the
 * build's result to {@link #rewrite}.
 */
public final class LaunchRewrite {
  /**
   * The new launch, spelled for the agent.
   *
   * @param lasting the server's arguments that later swaps keep; absent if that is not known
   * @param serverWords the launch and the server's arguments, without what stands before them
   * @param arguments how many of those are arguments
   * @param remarks what the user should know
   */
  public record Rewritten(
      NewLaunch launch,
      Value lasting,
      List<Value.Text> serverWords,
      int arguments,
      List<String> remarks) {}

  private final PreviousLaunch previous;
  private final Dialect dialect;
  private final Overrides overrides;
  private final ProjectMatcher matcher;
  private final AgentQuoting spelling;
  private final KeptSettings carryover;

  /** Each collects its own remarks. */
  private final Supplier<CommandRewrite> commands;

  private final CommandRewrite command;
  private final DroppedSettings losses;
  private final EntryHeaders headers;
  private final boolean hasUv;
  private final @Nullable WindowsLaunch windows;

  /**
   * Prepares the rewrite.
   *
   * @param identity the project whose names and checkouts count
   * @param to the checkout that is to run
   */
  public LaunchRewrite(
      PreviousLaunch previous,
      CLIInfo cli,
      Overrides overrides,
      Project identity,
      Project to,
      Host host) {
    this.previous = previous;
    this.dialect = cli.dialect();
    this.overrides = overrides;
    this.hasUv = host.which("uv").isPresent();
    this.matcher = identity.matcher();
    this.spelling = new AgentQuoting(cli, previous.words(), previous.line());
    this.carryover = KeptSettings.of(previous, spelling, dialect, identity);
    Collection<Path> checkouts =
        overrides.runsCheckout() ? previous.checkouts(matcher, dialect) : List.of();
    Supplier<Relocation> moves = () -> new Relocation(checkouts, to, previous.paths(), spelling);
    RewriteMode mode =
        overrides.choosesLaunch()
            ? RewriteMode.REPLACE
            : RewriteMode.of(previous, matcher, to, host);
    boolean startsInCwd =
        previous.paths().cwd() != null && !previous.isNone() && dialect.has(Dialect.Trait.USES_CWD);
    this.commands =
        () -> new CommandRewrite(previous, mode, matcher, spelling, moves.get(), startsInCwd);
    this.command = commands.get();
    this.losses = new DroppedSettings(previous, overrides, carryover, command);
    this.headers = new EntryHeaders(dialect, spelling, previous.entry(), overrides.headers());
    this.windows = host.os() == Os.WINDOWS ? new WindowsLaunch(host, cli, spelling) : null;
    losses.refuseUnasked();
  }

  public BuildChoice choice() {
    ServerCommand old = previous.command();
    String file = "";
    if (!overrides.choosesLaunch() && !old.runsModule() && !old.has(Runner.Role.COMPILED)) {
      String installed =
          Regex.replaceFirst(
              old.subject(), ".*node_modules/(@[^/]+/)?[^/.][^/]*/(?=.*\\.[cm]?js$)|.*", "");
      file = sourceFile(old).orElse(previous.runsProject() ? installed : "");
    }
    boolean ownTool = command.mode() == RewriteMode.KEEP && old.has(Runner.Role.PYTHON_PROJECT);
    String outer = old.calls().isEmpty() ? "" : old.outer().program();
    boolean ownCommand = command.mode() != RewriteMode.REPLACE;
    String runner =
        command.mode() == RewriteMode.ENTER ? pythonRunner(old) : ownCommand ? outer : "";
    String module = command.mode() == RewriteMode.ENTER && old.runsModule() ? old.subject() : "";
    String tool = ownTool ? outer : command.options().tool();
    return new BuildChoice(
        old.program(),
        file,
        module,
        interpreter(old),
        ownCommand,
        runner,
        tool,
        command.options().forBuild());
  }

  private String pythonRunner(ServerCommand old) {
    if (old.outer().isOf("uv") && old.outer().is(Runner.Role.PYTHON_PROJECT) && hasUv) {
      return "uv";
    }
    return old.inner().isOf("python") ? old.inner().program() : "python";
  }

  /** The Python that {@code old} named, itself or by a program of its environment. */
  private String interpreter(ServerCommand old) {
    if (old.elsewhereAt() >= 0 || old.argumentsFrom() < 0 || !previous.runsProject()) {
      return "";
    }
    if (old.words().subList(0, old.start()).stream()
        .anyMatch(word -> Regex.matches(PackageSpec.programName(word), "conda|(micro)?mamba"))) {
      return BuildChoice.WRAPPERS_PYTHON;
    }
    String word = old.words().get(old.start());
    Path program =
        word.contains("/")
            ? previous.paths().resolve(word, previous.paths().beforeRunner(old)).orElse(null)
            : null;
    if (program == null || (!old.calls().isEmpty() && !old.outer().isOf("python"))) {
      return "";
    }
    boolean isPython = Regex.matches(PackageSpec.programName(word), "(python|pypy)[\\d.]*");
    boolean isInEnvironment =
        Stream.of("../pyvenv.cfg", "../conda-meta")
            .anyMatch(mark -> Files.exists(program.resolveSibling(mark)));
    return isPython
        ? program.toString()
        : isInEnvironment
            ? program.resolveSibling(windows == null ? "python" : "python.exe").toString()
            : "";
  }

  /** The script that {@code old} ran from a checkout, relative to that. */
  private Optional<String> sourceFile(ServerCommand old) {
    Path file = matcher.subjectFile(old, previous.paths()).orElse(null);
    if (file == null
        || !Regex.matches(file.toString(), ".*\\.([cm]?[jt]s|py)")
        || (old.elsewhereAt() >= 0 && !Files.exists(file))) {
      return Optional.empty();
    }
    return matcher.checkoutAround(file).map(folder -> PathText.of(folder.relativize(file)));
  }

  /** Whether an agent has started the server as a command, which shows that it speaks stdio. */
  public boolean wasACommand() {
    return !previous.words().isEmpty() && previous.command().kind() != ServerCommand.Kind.BRIDGE;
  }

  /** Whether the agent had no entry of the server, and has no swap of it either. */
  public boolean hadNoLaunch() {
    return previous.isNone() && !previous.swapped();
  }

  /**
   * What may limit the server in the entry as it stands, {@code current}, and would not limit the
   * new code. What an earlier swap has dropped was agreed to then.
   */
  public List<String> lostRestrictions(Value current) {
    List<String> lost = new ArrayList<>(Restrictions.ofRemote(previous.entry(), dialect));
    if (previous.swapped()) {
      lost.retainAll(Restrictions.ofRemote(current, dialect));
    } else {
      lost.addAll(carryover.restrictions());
      lost.addAll(previous.restrictions());
      if (command.mode() != RewriteMode.KEEP) {
        lost.addAll(Restrictions.ofRunner(previous.command()));
      }
    }
    if (overrides.url() != null) {
      lost.removeAll(
          Restrictions.ofRemote(overrides.url(), headers.sentTo(overrides.url(), current)));
      Stream.concat(dialect.commandLine(current).stream(), dialect.env(current).keySet().stream())
          .filter(Restrictions::isNamedAsOne)
          .forEach(word -> lost.add(word.replaceFirst("(?s)=.*", "")));
    }
    // The user's own --env is taken out of these later, which leaves what the project's settings
    // replace.
    for (Map.Entry<String, Value.Text> variable : dialect.env(current).entrySet()) {
      String name = variable.getKey();
      String value = variable.getValue().text();
      if (Restrictions.isNamedAsOne(name)
          && !overrides.env().getOrDefault(name, value).equals(value)) {
        lost.add(name);
      }
    }
    List<String> own =
        Value.array(requireNonNullElse(carryover.arguments(), List.of())).stringItems();
    List<String> shown = Redactor.maskWords(own);
    for (int at = 0; at < own.size() && overrides.kind() == Overrides.Kind.FROM_SETTINGS; at++) {
      if (!overrides.arguments().contains(own.get(at))
          && (!previous.swapped() || dialect.commandLine(current).contains(own.get(at)))) {
        lost.add(shown.get(at));
      }
    }
    return lost;
  }

  /** The names of the headers that the entry {@code current} sends once it leads to {@code url}. */
  public Set<String> headersSentTo(String url, Value current) {
    return headers.sentTo(url, current).keySet();
  }

  /** The words of the previous launch that the new one has too: wrappers and arguments. */
  public List<String> carriedWords() {
    List<Value.Text> words = new ArrayList<>(wrappers());
    if (overrides.kind() == Overrides.Kind.NONE) {
      words.addAll(requireNonNullElse(carryover.arguments(), List.of()));
    }
    return overrides.url() == null ? Value.array(words).stringItems() : List.of();
  }

  /** The words that stay before the launch, such as {@code op run --}. */
  public List<Value.Text> wrappers() {
    return overrides.kind() == Overrides.Kind.WHOLE_LAUNCH ? List.of() : command.wrappers();
  }

  /**
   * Rewrites the entry, which now stands as {@code current}, to run {@code launch}.
   *
   * @param relay the words to put between the wrappers and the launch; mostly none
   * @param bridge what tells that relay that the server speaks HTTP; mostly null
   */
  public Rewritten rewrite(
      BuiltServer launch, Value current, List<String> relay, @Nullable Bridge bridge) {
    List<Value.Text> bridging = spelling.literals(bridge == null ? List.of() : bridge.words());
    Map<String, Value.Text> env =
        new LinkedHashMap<>(bridge == null ? Map.of() : headers.forRelay(bridge.url(), current));
    List<String> remarks = new ArrayList<>(previous.swapped() ? List.of() : previous.remarks());
    if (overrides.url() != null) {
      NewLaunch remote =
          bridge == null
              ? headers.remote(overrides.url(), current)
              : new NewLaunch.Command(
                  Stream.concat(spelling.literals(relay).stream(), bridging.stream()).toList(),
                  env,
                  Value.ABSENT);
      remarks.addAll(headers.remarks(overrides.url(), current, remote.applyTo(current, dialect)));
      return new Rewritten(remote, previous.keptArguments(), bridging, 0, remarks);
    }
    remarks.addAll(previous.swapped() ? List.of() : carryover.remarks());
    CommandRewrite command = commands.get();
    Relocation relocation = command.relocation();
    boolean whole = overrides.kind() == Overrides.Kind.WHOLE_LAUNCH;
    List<Value.Text> own = requireNonNullElse(carryover.arguments(), List.of());
    List<Value.Text> given = spelling.literals(overrides.arguments());
    List<Value.Text> words =
        new ArrayList<>(whole ? spelling.literals(launch.words()) : command.words(launch));
    if (overrides.kind() == Overrides.Kind.NONE) {
      own.forEach(argument -> words.add(relocation.move(argument, false)));
    } else {
      words.addAll(given);
    }
    int start = wrappers().size();
    words.addAll(start, bridging);
    List<Value.Text> serverWords = List.copyOf(words.subList(start, words.size()));
    words.addAll(start, spelling.literals(relay));
    remarks.addAll(losses.of(launch, own, given));
    if (command.isAnchored() || command.keepsFolderOption()) {
      previous.paths().base(previous.command()).ifPresent(relocation::noteWorkingFolder);
    }
    Value lasting =
        switch (overrides.kind()) {
          case WHOLE_LAUNCH -> Value.ABSENT;
          case GIVEN -> Value.array(given);
          case NONE, FROM_SETTINGS ->
              carryover.arguments() == null ? Value.ABSENT : Value.array(own);
        };
    List<Value.Text> all = whole ? words : spelling.entryWith(words);
    List<String> chosen =
        Stream.of(launch.words(), relay, overrides.arguments()).flatMap(List::stream).toList();
    all = windows == null ? all : windows.of(all, chosen);
    env.putAll(env(launch, current, relocation));
    NewLaunch next = new NewLaunch.Command(all, env, settings(current, relocation));
    if (!whole && !launch.words().isEmpty()) {
      relocation.noteIfLeftBehind(launch.words().get(0));
    }
    remarks.addAll(relocation.remarks());
    return new Rewritten(
        next,
        lasting,
        serverWords,
        (overrides.kind() == Overrides.Kind.NONE ? own : given).size(),
        remarks);
  }

  /** A moved working folder, and what a swap to a URL had to take out. */
  private Value settings(Value current, Relocation relocation) {
    Value settings = Value.ABSENT;
    for (String key :
        dialect.url(current).isPresent() ? dialect.processKeys() : List.<String>of()) {
      settings = settings.with(key, previous.entry().get(key));
    }
    return settings.with(
        dialect.cwdPath(current), cwd(current, relocation).or(dialect.cwd(settings)));
  }

  private Map<String, Value.Text> env(BuiltServer launch, Value current, Relocation relocation) {
    Map<String, Value.Text> now = dialect.env(current);
    Map<String, Value.Text> env =
        new LinkedHashMap<>(previous.keptArguments().isPresent() ? Map.of() : carryover.env());
    for (Map.Entry<String, Value.Text> old : dialect.env(previous.entry()).entrySet()) {
      if (relocation.isMentionedIn(old.getValue().text())) {
        Value.Text moved = relocation.move(old.getValue(), false);
        if (!moved.equals(now.get(old.getKey()))) {
          env.put(old.getKey(), moved);
        }
      }
    }
    Map<String, String> given = new LinkedHashMap<>(launch.env());
    // The user's own settings beat a start script's. The JDK has to be the one that built it.
    given
        .keySet()
        .removeIf(
            name -> dialect.env(previous.entry()).containsKey(name) && !name.equals("JAVA_HOME"));
    given.putAll(overrides.env());
    given.forEach(
        (name, value) ->
            env.put(
                windows == null ? name : WindowsLaunch.variableName(name, now.keySet()),
                overrides.references().containsKey(name)
                    ? overrides.references().get(name)
                    : spelling.literal(value, Expansion.Field.ENV, () -> "the value of " + name)));
    return env;
  }

  private Value cwd(Value current, Relocation relocation) {
    Optional<Path> folder = previous.paths().start().filter(relocation::covers);
    if (!command.startsInCwd() || folder.isEmpty()) {
      return Value.ABSENT;
    }
    Value.Text written = Value.of(requireNonNull(previous.paths().cwd()));
    Optional<Path> base = Optional.of(previous.paths().agentFolder());
    Value.Text moved =
        relocation.isMoved(folder.get())
            ? relocation.pin(written, written.text(), base, true)
            : written;
    return moved.equals(dialect.cwd(current)) ? Value.ABSENT : moved;
  }
}
