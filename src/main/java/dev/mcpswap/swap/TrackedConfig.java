package dev.mcpswap.swap;

import dev.mcpswap.client.ConfigLayers;
import dev.mcpswap.client.GitStanding;
import dev.mcpswap.client.launch.LaunchResolver;
import dev.mcpswap.model.Problem;
import dev.mcpswap.model.Shell;
import dev.mcpswap.model.Value;
import dev.mcpswap.project.Project;
import dev.mcpswap.registry.Expansion;
import dev.mcpswap.secrets.Harmless;
import dev.mcpswap.secrets.Redactor;
import dev.mcpswap.swap.source.Overrides;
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
    if ((env.isEmpty() && !hasSecretWord) || !wouldBeCommitted()) {
      return given;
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
    return !Harmless.isValue(value) && (isFromShell(name, value) || Redactor.isSecret(name, value));
  }

  private boolean isFromShell(String name, String value) {
    return value.equals(layers.host().env().get(name));
  }

  /** The client that reads the file has to expand it, and so has the one that the file is for. */
  private Value.Text referenceTo(String name, String value) {
    if (!isFromShell(name, value)) {
      throw refusal("the value of " + name, "export it, and give just --env " + name);
    }
    LaunchResolver surroundings = new LaunchResolver(layers, Value.table());
    return REFERENCES.stream()
        .map(syntax -> Value.of(syntax.formatted(name)))
        .filter(
            reference ->
                Stream.of(layers.client().cli(), layers.writtenFor())
                    .map(cli -> cli.launchRules().expansion())
                    .allMatch(
                        expansion ->
                            expansion
                                .expand(reference, Expansion.Field.ENV, surroundings)
                                .equals(value)))
        .findFirst()
        .orElseThrow(
            () ->
                refusal(
                    "the value of " + name,
                    layers.client().name()
                        + " expands no reference to a variable, so give it to the server in a way"
                        + " that git does not see, such as an ignored .env"));
  }

  private Problem refusal(String what, String advice) {
    return new Problem(
        "refused: "
            + what
            + " would be written to "
            + layers.edited().path()
            + ", which git would commit; "
            + advice);
  }
}
