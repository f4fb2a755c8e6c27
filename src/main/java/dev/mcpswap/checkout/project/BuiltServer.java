package dev.mcpswap.checkout.project;

import dev.mcpswap.core.PathText;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a command line that starts the server, before its own arguments.
 *
 * @param artifact the build product that it runs, if any
 * @param flaw why it cannot start as things stand
 */
public record BuiltServer(
    List<String> words,
    Map<String, String> env,
    Edits edits,
    @Nullable Path artifact,
    @Nullable String flaw) {

  /** How an edit to the sources reaches the running server. */
  public enum Edits {
    ON_RESTART,
    AFTER_REBUILD,
    UNKNOWN
  }

  public static BuiltServer ofSources(Object... words) {
    return new BuiltServer(strings(words), Map.of(), Edits.ON_RESTART, null, null);
  }

  public static BuiltServer ofBuilt(Path artifact, Object... words) {
    String flaw = Files.exists(artifact) ? null : artifact + " has not been built";
    return new BuiltServer(strings(words), Map.of(), Edits.AFTER_REBUILD, artifact, flaw);
  }

  public static BuiltServer given(List<String> words, Edits edits) {
    return new BuiltServer(words, Map.of(), edits, null, null);
  }

  /** A given program is written by its full path, since an agent has its own PATH and folder. */
  public static BuiltServer ofProgram(List<String> words, Host from, Edits edits) {
    String program = words.get(0);
    Optional<Path> found = from.which(program);
    // A script that starts with a variable is no path, and would not be masked as part of one.
    boolean isPath = PathText.of(program).contains("/") && !program.matches("(?s)\\w+=.*");
    List<String> absolute = new ArrayList<>(words);
    absolute.set(
        0, found.map(Path::toString).orElse(isPath ? from.resolve(program).toString() : program));
    return given(absolute, edits)
        .flawed(found.isPresent() ? null : from.notFound(Redactor.maskText(program)));
  }

  public BuiltServer flawed(@Nullable String reason) {
    return new BuiltServer(words, env, edits, artifact, reason);
  }

  public BuiltServer withEnv(Map<String, String> variables) {
    return new BuiltServer(words, variables, edits, artifact, flaw);
  }

  private static List<String> strings(Object... words) {
    return Stream.of(words).map(Object::toString).toList();
  }
}
