package dev.mcpswap.cli;

import dev.mcpswap.agent.Registry;
import dev.mcpswap.agent.rows.BuiltInAgents;
import dev.mcpswap.cli.options.Arguments;
import dev.mcpswap.cli.options.Option;
import dev.mcpswap.cli.options.UsageException;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.rows.UserRows;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.config.store.Store;
import dev.mcpswap.config.store.disk.Disk;
import dev.mcpswap.config.store.disk.LockWait;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.RelayCall;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.Caller;
import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.install.Installation;
import dev.mcpswap.relay.Relay;
import dev.mcpswap.server.tap.TapClient;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The entry point. It wires the services, and turns what a command throws into an exit status. */
public final class Main {
  private static final int OK = 0;
  private static final int FAILED = 1;
  private static final int WRONG_USAGE = 2;
  private static final Duration LOCK_PATIENCE = Duration.ofSeconds(30);

  private final Host host;
  private final Registry registry;
  private final Terminal terminal;
  private final Disk disk;

  public Main(Host host, Registry registry, Terminal terminal, Disk disk) {
    this.host = host;
    this.registry = registry;
    this.terminal = terminal;
    this.disk = disk;
  }

  public static void main(String[] args) {
    if (args.length > 0 && args[0].equals(RelayCall.COMMAND)) {
      if (Installation.isLinked()) {
        // Otherwise each start of a server takes a helper from the runtime's copy, which an upgrade
        // or a revert may remove. Java reads this as soon as anything asks for the environment.
        System.setProperty("jdk.lang.Process.launchMechanism", "FORK");
      }
      List<String> words = List.of(args);
      Host agents = Caller.host();
      System.exit(
          TapClient.isCalledBy(words) ? TapClient.run(words, agents) : Relay.run(words, agents));
    }

    DaemonThread.start(new Preload());
    Host host = Caller.host();
    System.exit(
        new Main(host, BuiltInAgents.registry(), Terminal.ofProcess(host), Disk.REAL)
            .run(List.of(args)));
  }

  /** Runs one command line, and returns its exit status. */
  public int run(List<String> args) {
    int status;
    try {
      status = dispatch(args) ? OK : FAILED;
    } catch (UsageException e) {
      terminal.error(new Problem(String.valueOf(e.getMessage()), e.hints()));
      status = WRONG_USAGE;
    }
    Optional<Problem> unprinted = terminal.outputProblem();
    unprinted.ifPresent(terminal::error);
    return unprinted.isPresent() ? FAILED : status;
  }

  private boolean dispatch(List<String> args) {
    Usage usage = new Usage(registry);
    if (args.isEmpty()) {
      throw new UsageException("no command given", usage.help(null, false).toArray(String[]::new));
    }
    switch (args.get(0)) {
      case "-V", "--version" -> terminal.print("mcpswap " + Usage.version());
      case "-h", "--help", "help" ->
          usage
              .help(
                  args.size() > 1 ? Usage.command(args.get(1)) : null,
                  args.contains(Option.VERBOSE.flag()))
              .forEach(terminal::print);
      default -> {
        Command command = Usage.command(args.get(0));
        Optional<Arguments> arguments = usage.parse(command, args.subList(1, args.size()));
        if (arguments.isPresent()) {
          return execute(command, arguments.get());
        }
        usage.help(command, args.contains(Option.VERBOSE.flag())).forEach(terminal::print);
      }
    }
    return true;
  }

  private boolean execute(Command command, Arguments arguments) {
    terminal.setVerbose(arguments.has(Option.VERBOSE));
    Problem failure;
    try {
      return command.run(arguments, services(), terminal);
    } catch (Problem problem) {
      failure = problem;
    } catch (OutOfMemoryError e) {
      failure = Problem.tooLarge("the work", e);
    } catch (UsageException e) {
      throw e;
    } catch (RuntimeException | StackOverflowError bug) {
      failure = Problem.ofBug(bug);
    }
    terminal.error(failure);
    if (arguments.has(Option.JSON) && !terminal.hasPrintedJson()) {
      Value empty = Value.table().with(command.jsonKey(arguments), Value.array(List.of()));
      terminal.json(empty.with("error", failure.getMessage()));
    }
    return false;
  }

  private Services services() {
    Registry agents = UserRows.addedTo(registry, host);
    Store store =
        new Store(
            host,
            disk,
            new LockWait(LOCK_PATIENCE, terminal::note),
            name -> agents.named(name).map(cli -> InstalledAgent.locate(cli, host).agentPath()));
    return new Services(host, agents, store, new KnownSecrets(), terminal);
  }
}
