package dev.mcpswap.checkout.project;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.cmdline.PackageSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What an entry's old launch asks of the build.
 *
 * @param program the script, bin or binary that it ran; empty if that is not known
 * @param file the file that it ran, from the project's folder; empty if none
 * @param module the Python module that it ran; empty if none
 * @param interpreter the path of the Python that it named, or {@link #WRAPPERS_PYTHON}; empty if
 *     none
 * @param ownCommand whether the entry keeps its command, and needs only a checkout that is ready
 * @param runner the program that runs such a command; empty for a script, or without one
 * @param tool the program that gets the options, such as {@code uv} or {@code poetry}
 * @param options what that tool needs in the build too, such as {@code --extra mcp}
 */
public record BuildChoice(
    String program,
    String file,
    String module,
    String interpreter,
    boolean ownCommand,
    String runner,
    String tool,
    List<String> options) {
  /** The project's own launch, for a server that no entry says anything about. */
  public static final BuildChoice DEFAULT =
      new BuildChoice("", "", "", "", false, "", "", List.of());

  /** The interpreter of an entry whose wrapper, such as {@code conda run}, puts one on PATH. */
  public static final String WRAPPERS_PYTHON = "python";

  /** For a command that the user has written, which {@code runner} runs. */
  public static BuildChoice ofCommand(String runner) {
    return new BuildChoice("", "", "", "", true, runner, runner, List.of());
  }

  /** The optional parts of a Python project that the entry asked for. */
  public List<String> extras() {
    return IntStream.range(1, options.size())
        .filter(at -> options.get(at - 1).equals("--extra"))
        .mapToObj(options::get)
        .toList();
  }

  /** {@code step} with these options after its subcommand, if it runs the tool. */
  BuildRecipe.Step appliedTo(BuildRecipe.Step step) {
    if (options.isEmpty()
        || !PackageSpec.programName(step.words().get(0)).equals(tool)
        || Regex.matches(step.words().get(1), "pip|venv")) {
      return step;
    }
    List<String> words = new ArrayList<>(step.words());
    words.addAll(2, options);
    return step.withWords(words);
  }

  // Written out for the reason that KeyPath gives.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BuildChoice that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  private List<?> parts() {
    return List.of(program, file, module, interpreter, ownCommand, runner, tool, options);
  }
}
