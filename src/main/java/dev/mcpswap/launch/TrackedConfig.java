package dev.mcpswap.launch;

import dev.mcpswap.agent.Expansion;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Shell;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.Harmless;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.git.GitStanding;
import dev.mcpswap.launch.source.Overrides;
import dev.mcpswap.launch.start.LaunchResolver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Keeps what the user gives a swap out of a config that the next commit would publish. */
record TrackedConfig(ConfigLayers layers) {
  private static final List<String> REFERENCES = List.of("${%s}", "${env:%s}", "{env:%s}");

  /**
   * {@code given}, with references to the shell's variables in the place of their values.
   *
   * @throws Problem for a secret that could only be written out
   */
  Overrides keepingSecretsOut(Overrides given, Project project) {
    Map<String, String> env = new LinkedHashMap<>(given.env());
    env.entrySet().removeAll(project.settings().env().entrySet());
    env.entrySet().removeIf(each -> !mayBeSecret(each.getKey(), each.getValue()));
    List<String> words =
        new ArrayList<>(
            given.kind() == Overrides.Kind.FROM_SETTINGS ? List.of() : given.arguments());
    words.addAll(given.url() == null ? List.of() : List.of(given.url()));
    boolean hasSecretWord = !Redactor.maskWords(words).equals(words);
    List<String> headers =
        given.headers().entrySet().stream()
            .filter(each -> !Harmless.isVariable(each.getKey(), each.getValue()))
            .map(Map.Entry::getKey)
            .toList();
    if ((env.isEmpty() && !hasSecretWord && headers.isEmpty()) || !wouldBeCommitted()) {
      return given;
    }
    if (!headers.isEmpty()) {
      throw refusal(
          "the header " + headers.get(0), "swap an entry in a file that git does not track");
    }
    if (hasSecretWord) {
      throw refusal(
          "the secret in `" + Shell.join(Redactor.maskWords(words)) + "`",
          "give it to the server in a variable");
    }
    Map<String, Value.Text> references = new HashMap<>();
    env.forEach((name, value) -> references.put(name, referenceTo(name, value)));
    return given.referringTo(references);
  }

  /** A project's new file goes with the next `git add`. A home folder may be a repository too. */
  private boolean wouldBeCommitted() {
    GitStanding standing = GitStanding.of(layers.edited().path(), layers.host());
    return standing == GitStanding.TRACKED
        || (standing == GitStanding.NEW && layers.projectFile().isPresent());
  }

  /** What comes from the shell is more than the user has typed, and so needs no telling name. */
  private boolean mayBeSecret(String name, String value) {
    return !Harmless.isVariable(name, value)
        || (isFromShell(name, value) && !Harmless.isValue(value));
  }

  private boolean isFromShell(String name, String value) {
    return value.equals(layers.host().env().get(name));
  }

  /** The agent that reads the file has to expand it, and so has the one that the file is for. */
  private Value.Text referenceTo(String name, String value) {
    if (!isFromShell(name, value)) {
      throw refusal("the value of " + name, "export it, and give just --env " + name);
    }
    LaunchResolver surroundings = new LaunchResolver(layers, Value.table());
    for (String syntax : REFERENCES) {
      Value.Text reference = Value.of(syntax.formatted(name));
      if (Stream.of(layers.agent().cli(), layers.writtenFor())
          .map(
              cli ->
                  cli.launchRules()
                      .expansion()
                      .expand(reference, Expansion.Field.ENV, surroundings))
          .allMatch(value::equals)) {
        return reference;
      }
    }
    throw refusal(
        "the value of " + name,
        layers.agent().name()
            + " expands no reference to a variable, so give it to the server in a way"
            + " that git does not see, such as an ignored .env");
  }

  private Problem refusal(String what, String advice) {
    String risk = what + " would be written to " + layers.edited().path();
    return new Problem("refused: " + risk + ", which git would commit; " + advice);
  }
}
