package dev.mcpswap.cli.options;

import java.io.File;
import java.util.List;
import picocli.CommandLine.Model.OptionSpec;

/**
 * One option of a command. The model is built in code: reading picocli's annotations would add a
 * quarter to the time of a small run.
 *
 * @param description its first sentence has to fit into one line of the short help
 * @param parameter the label of its value; empty for a switch, and in brackets if it may be left
 *     out
 * @param choices the values that a shell completes
 * @param repeats whether it may be given again; one with choices may then also list them with
 *     commas
 */
public record Option(
    String flag, String parameter, String description, List<String> choices, boolean repeats) {
  /** What an option has that was given without its value. No argument can be this. */
  static final String NO_VALUE = "\0";

  public static final Option JSON = toggle("--json", "Print the result as one JSON object.");
  public static final Option VERBOSE =
      toggle("--verbose", "Say more; with --help, about each option.");
  public static final Option DRY_RUN =
      toggle(
          "--dry-run",
          "Show the change as a diff, and write nothing. None of the repository's code is run. The"
              + " diff shows the entry's values and not the file's text, so you cannot give it to"
              + " patch.");
  public static final Option FORCE =
      toggle(
          "--force",
          "Overwrite a launch that was edited since its swap. A copy of the edited entry is kept.");

  public static Option toggle(String flag, String description) {
    return valued(flag, "", description);
  }

  public static Option valued(String flag, String parameter, String description) {
    return new Option(flag, parameter, description, List.of(), false);
  }

  public Option withChoices(List<String> values) {
    return new Option(flag, parameter, description, values, repeats);
  }

  /** For a command in which the option does less than in the others. */
  public Option describedAs(String text) {
    return new Option(flag, parameter, text, choices, repeats);
  }

  public Option repeated() {
    return new Option(flag, parameter, description, choices, true);
  }

  /** With {@code inFull}, it has more than the first sentence of its description. */
  public OptionSpec spec(boolean inFull) {
    int end = description.indexOf(". ");
    OptionSpec.Builder spec =
        OptionSpec.builder(flag)
            .description(inFull || end < 0 ? description : description.substring(0, end + 1));
    if (parameter.isEmpty()) {
      return spec.type(boolean.class).arity("0").build();
    }
    String label = parameter.replaceAll("^\\[(.*)]$", "$1");
    // The shells complete file names for an option of that type.
    Class<?> type = label.equals("DIR") || label.equals("FILE") ? File.class : String.class;
    spec.paramLabel(label)
        .arity(label.equals(parameter) ? "1" : "0..1")
        .type(repeats ? String[].class : type);
    spec.fallbackValue(label.equals(parameter) ? "" : NO_VALUE);
    if (!choices.isEmpty()) {
      spec.completionCandidates(choices).splitRegex(repeats ? "," : "");
    }
    return spec.build();
  }
}
