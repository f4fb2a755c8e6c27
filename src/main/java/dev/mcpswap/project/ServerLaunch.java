package dev.mcpswap.project;

import dev.mcpswap.host.Host;
import dev.mcpswap.model.PathText;
import dev.mcpswap.secrets.Redactor;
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
public record ServerLaunch(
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

  public static ServerLaunch ofSources(Object... words) {
    return new ServerLaunch(strings(words), Map.of(), Edits.ON_RESTART, null, null);
  }

  public static ServerLaunch ofBuilt(Path artifact, Object... words) {
    String flaw = Files.exists(artifact) ? null : artifact + " has not been built";
    return new ServerLaunch(strings(words), Map.of(), Edits.AFTER_REBUILD, artifact, flaw);
  }

  public static ServerLaunch given(List<String> words, Edits edits) {
    return new ServerLaunch(words, Map.of(), edits, null, null);
  }

  /** A given program is written by its full path, since an agent has its own PATH and folder. */
  public static ServerLaunch ofProgram(List<String> words, Host from, Edits edits) {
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

  public ServerLaunch flawed(@Nullable String reason) {
    return new ServerLaunch(words, env, edits, artifact, reason);
  }

  public ServerLaunch withEnv(Map<String, String> variables) {
    return new ServerLaunch(words, variables, edits, artifact, flaw);
  }

  private static List<String> strings(Object... words) {
    return Stream.of(words).map(Object::toString).toList();
  }
}
