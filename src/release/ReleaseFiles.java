import dev.mcpswap.agent.rows.BuiltInAgents;
import dev.mcpswap.cli.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Writes the man page and the shell completions from the commands' own model, at build time. */
@SuppressWarnings("DefaultPackage")
final class ReleaseFiles {
  private ReleaseFiles() {}

  /** Takes the folder that becomes {@code share/}. */
  public static void main(String[] args) throws IOException {
    Path share = Path.of(args[0]);
    CommandSpec mcpswap = new Usage(BuiltInAgents.registry()).everything();
    String completion = AutoComplete.bash("mcpswap", new CommandLine(mcpswap));
    write(share.resolve("bash-completion/completions/mcpswap"), completion);
    // zsh loads this file at the first Tab, which the last line then has to answer.
    write(
        share.resolve("zsh/site-functions/_mcpswap"),
        "#compdef mcpswap\n" + completion + "_bash_complete -o default -F _complete_mcpswap\n");
    write(share.resolve("man/man1/mcpswap.1"), String.join("\n", manPage(mcpswap)) + "\n");
  }

  private static List<String> manPage(CommandSpec mcpswap) throws IOException {
    List<String> page = new ArrayList<>();
    page.add(".TH MCPSWAP 1 \"\" \"" + mcpswap.version()[0] + "\"");
    page.addAll(List.of(".SH NAME", "mcpswap \\- try a checkout of an MCP server in your agents"));
    page.addAll(List.of(".SH SYNOPSIS", roff("mcpswap COMMAND [OPTION]... [-- ARG...]")));
    page.addAll(
        List.of(".SH DESCRIPTION", roff(mcpswap.usageMessage().description()[0]), ".SH COMMANDS"));
    for (CommandLine command : mcpswap.subcommands().values()) {
      CommandSpec spec = command.getCommandSpec();
      page.add(".SS " + roff(spec.usageMessage().customSynopsis()[0]));
      for (String paragraph : spec.usageMessage().description()) {
        page.add(paragraph.isEmpty() ? ".PP" : roff(paragraph));
      }
      for (OptionSpec option : spec.options()) {
        String parameter = option.arity().max() == 0 ? "" : " \\fI" + option.paramLabel() + "\\fR";
        page.addAll(List.of(".TP", "\\fB" + roff(option.longestName()) + "\\fR" + parameter));
        page.add(roff(String.join(" ", option.description())));
      }
      page.addAll(List.of(".PP", ".nf"));
      List.of(spec.usageMessage().footer()).forEach(example -> page.add(roff(example.strip())));
      page.add(".fi");
    }
    page.addAll(Files.readAllLines(Path.of("src/release/man-sections.roff")));
    return page;
  }

  private static String roff(String text) {
    return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("~", "\\(ti");
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
