package dev.mcpswap.host;

import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.secrets.KnownSecrets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the secrets that a server is not handed, and reads for itself from {@code .env} files. */
public final class ServerSecrets {
  private static final String ENV_FILE =
      "(?!.*\\.(?:example|sample|template|dist)$)(?:.*\\.env|\\.env\\..+|\\.envrc)";

  private ServerSecrets() {}

  /** Libraries look upwards from the working folder or from the program, so this does both. */
  public static void remember(List<String> command, Host host, KnownSecrets secrets) {
    Stream<Path> named =
        command.stream()
            .map(word -> PathText.first(Regex.replaceFirst(word, "^--?[\\w-]+=", "")))
            .filter(PathText::isAbsolute)
            .flatMap(word -> pathOf(word, host).stream());
    Stream.concat(host.hasCwd() ? Stream.of(host.cwd()) : Stream.empty(), named)
        .flatMap(path -> FileContents.upwards(path).stream())
        .distinct()
        .flatMap(folder -> FileContents.list(folder).stream())
        .filter(file -> Regex.matches(file.getFileName().toString(), ENV_FILE))
        .forEach(file -> secrets.rememberValues(DotEnv.plain(FileContents.readOrEmpty(file))));
  }

  private static Optional<Path> pathOf(String word, Host host) {
    try {
      return Optional.of(host.resolve(word));
    } catch (Problem | InvalidPathException noPath) {
      return Optional.empty();
    }
  }
}
