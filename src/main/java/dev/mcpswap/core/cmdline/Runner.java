package dev.mcpswap.core.cmdline;

/**
 * A program that runs what it is told to. All but {@code role} and {@code family} are patterns.
 *
 * @param family the runners that understand each other's options
 * @param subcommands the words that must follow the program, such as {@code run}
 * @param valued the options that take the next word as their value
 * @param switches the options that take no value
 * @param naming the options whose value says what is run
 * @param incidental the options that only concern fetching or the terminal, and are not missed
 */
public record Runner(
    String family,
    Role role,
    String program,
    String subcommands,
    String valued,
    String switches,
    String naming,
    String incidental) {

  /** What a runner does with what it is given. */
  public enum Role {
    /** Fetches a published package. */
    PACKAGE,
    /** Fetches a published server, and takes the arguments after it for itself. */
    CATALOGUE,
    IMAGE,
    /** Runs a command in a container that is already there. */
    CONTAINER,
    /** Runs a command in a Python project's environment. */
    PYTHON_PROJECT,
    /** Runs a source file or a module. */
    INTERPRETER,
    /** Runs what has to be compiled first. */
    COMPILED,
    /** Runs a task that a project's own files define. */
    TASK
  }

  static Runner of(String family, Role role, String program, String subcommands) {
    return new Runner(family, role, program, subcommands, "", "", "", "");
  }

  Runner options(String withValue, String without) {
    return new Runner(family, role, program, subcommands, withValue, without, naming, incidental);
  }

  Runner naming(String options) {
    return new Runner(family, role, program, subcommands, valued, switches, options, incidental);
  }

  Runner incidental(String options) {
    return new Runner(family, role, program, subcommands, valued, switches, naming, options);
  }

  /** Another way into the same runner, with the same options. */
  Runner as(Role other, String otherProgram, String otherSubcommands) {
    return new Runner(
        family, other, otherProgram, otherSubcommands, valued, switches, naming, incidental);
  }
}
