package dev.mcpswap.cli;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.cli.options.Arguments;
import dev.mcpswap.cli.options.CallsFile;
import dev.mcpswap.cli.options.Option;
import dev.mcpswap.cli.options.TargetOptions;
import dev.mcpswap.cli.options.UsageException;
import dev.mcpswap.cli.output.LogView;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.relay.log.LogDigest;
import dev.mcpswap.relay.log.LogFolder;
import dev.mcpswap.relay.log.LogReader;
import dev.mcpswap.relay.log.LoggedCalls;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** {@code mcpswap logs}. */
final class LogsCommand implements Command {
  private static final Option FOLLOW =
      Option.toggle(
          "--follow",
          "Keep showing new records until you press Ctrl-C. With --json, each record is one line.");
  private static final Option COUNT =
      Option.valued("-n", "COUNT", "Show only the last COUNT records.");
  private static final Option CALLS =
      Option.toggle(
          "--calls",
          "Print the distinct tool calls, for diff --replay. Each is one line of JSON. They"
              + " hold what you and your agents sent, so read them before you commit them.");
  private static final long POLL_NANOS = 200_000_000;

  @Override
  public Definition definition() {
    return new Definition(
        "logs",
        "records",
        Shared.TARGET,
        List.of(FOLLOW, COUNT, CALLS),
        "Show the calls, stderr and builds of watched servers.",
        "This shows the last seven days of the servers that are swapped with `use-local --watch`."
            + " Outside a server's repository, it shows every server, unless you give --server."
            + " Handshakes, and what several agents say of one edit, are left out unless you give"
            + " --verbose or --json.",
        List.of("", "-n 20", "--follow --cli codex", "--calls >calls.jsonl", "--json"));
  }

  @Override
  public List<String> details() {
    return List.of(
        "The time of a call includes any wait for a build. Secrets are hidden before a record is"
            + " written. Beyond about 32 MiB, the oldest records are deleted. Logging never delays"
            + " a call: if the disk cannot keep up, records are dropped and counted.");
  }

  @Override
  public boolean run(Arguments arguments, Services services, Terminal terminal) {
    Selection selection = TargetOptions.read(arguments, services);
    LogReader reader =
        new LogReader(new LogFolder(services.store().stateFile()), wanted(selection, services));
    int count = count(arguments);
    if (arguments.has(CALLS)) {
      List.of(FOLLOW, Option.JSON).forEach(option -> arguments.refuseTogether(CALLS, option));
      printCalls(LoggedCalls.in(reader.next()), count, terminal);
      return true;
    }
    LogView view = new LogView(terminal, arguments.has(Option.JSON));
    UnaryOperator<List<Value>> shown =
        arguments.has(Option.JSON) || arguments.has(Option.VERBOSE)
            ? UnaryOperator.identity()
            : new LogDigest()::of;
    List<Value> earlier = shown.apply(reader.next());
    List<Value> last = earlier.subList(Math.max(0, earlier.size() - count), earlier.size());
    if (!arguments.has(FOLLOW)) {
      view.print(last, count > 0);
      return true;
    }
    last.forEach(view::printOne);
    while (terminal.isRead()) {
      terminal.flush();
      LockSupport.parkNanos(POLL_NANOS);
      shown.apply(reader.next()).forEach(view::printOne);
    }
    return true;
  }

  private static void printCalls(LoggedCalls calls, int count, Terminal terminal) {
    calls.whole().stream()
        .skip(Math.max(0, calls.whole().size() - count))
        .map(CallsFile::lineOf)
        .forEach(terminal::print);
    if (!calls.incomplete().isEmpty()) {
      terminal.warn(
          "left out the calls whose arguments were too long for the log, or hold its mask ***: "
              + String.join(", ", new TreeSet<>(calls.incomplete())));
    } else if (calls.whole().isEmpty()) {
      terminal.note("No call is logged. Calls are logged while a server is swapped with --watch.");
    }
  }

  private static int count(Arguments arguments) {
    String given = arguments.value(COUNT).orElse(null);
    if (given != null && !Regex.matches(given, "\\d{1,9}")) {
      throw new UsageException("-n takes a number of records");
    }
    return given == null ? Integer.MAX_VALUE : Integer.parseInt(given);
  }

  /** Whose records the options choose. */
  static Predicate<WatchPlan.Subject> wanted(Selection selection, Services services) {
    Host host = services.host();
    Path repo =
        selection.repo() != null
            ? FileContents.realPath(selection.repo())
            : selection.server() == null && host.hasCwd() && selection.project(host).isRecognised()
                ? selection.project(host).folder()
                : null;
    Path folder = selection.folder() == null ? null : FileContents.realPath(selection.folder());
    List<String> clis = selection.clis().stream().map(CLIInfo::name).toList();
    return subject ->
        (repo == null || host.resolve(subject.repo()).startsWith(repo))
            && (folder == null || host.resolve(subject.folder()).equals(folder))
            && (selection.server() == null || selection.server().equals(subject.server()))
            && (selection.scope() == null || selection.scope().toString().equals(subject.scope()))
            && (clis.isEmpty() || clis.contains(subject.cli()));
  }
}
