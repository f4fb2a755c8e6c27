package dev.mcpswap.cli;

import dev.mcpswap.cli.options.Arguments;
import dev.mcpswap.cli.options.Option;
import dev.mcpswap.cli.options.SourceOptions;
import dev.mcpswap.cli.options.TargetOptions;
import dev.mcpswap.cli.output.DoctorView;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.command.doctor.Diagnosis;
import dev.mcpswap.command.doctor.Doctor;
import dev.mcpswap.config.select.Services;
import java.util.List;

/** {@code mcpswap doctor}. */
final class DoctorCommand implements Command {
  private static final Option CONNECT =
      Option.toggle(
          "--connect",
          "Also start or contact each server. This checks too whether a swapped pull request has"
              + " new commits.");

  private static final Option TIMEOUT =
      SourceOptions.TIMEOUT.describedAs(
          "How long a server may take to answer (120). It also limits a git remote, and only counts"
              + " with --connect.");

  @Override
  public Definition definition() {
    return new Definition(
        "doctor",
        "checks",
        Shared.TARGET,
        List.of(CONNECT, TIMEOUT),
        "Find out why a server does not run, and how to fix it.",
        "This changes nothing, and starts no server unless you give --connect. It exits with 1 if a"
            + " check fails. Outside a project, it covers every server of every agent.",
        List.of("", "--connect"));
  }

  @Override
  public List<String> details() {
    return List.of(
        "Each check is ok, warn or fail, or unknown if it could not be made. --verbose and --json"
            + " list them all. \"All is well\" takes --connect, a server that answered, and nothing"
            + " unknown.",
        "--connect starts each distinct entry twice, once with initialize and once with"
            + " server/discover, to see which revisions of MCP it speaks. For a remote server, the"
            + " statuses 401 and 403 count as reachable, and headers are sent only to the entry's"
            + " own origin.");
  }

  @Override
  public boolean run(Arguments arguments, Services services, Terminal terminal) {
    Doctor.Request request =
        new Doctor.Request(
            TargetOptions.read(arguments, services),
            arguments.has(CONNECT),
            SourceOptions.timeout(arguments));
    Diagnosis diagnosis = new Doctor(services, request).run();
    new DoctorView(terminal, diagnosis).print(arguments.has(Option.JSON));
    return !diagnosis.failed();
  }
}
