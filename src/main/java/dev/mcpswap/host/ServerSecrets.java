package dev.mcpswap.host;

import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.secrets.KnownSecrets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the secrets that a server is not handed, and reads for itself from {@code .env} files. */
public final class ServerSecrets {
  private static final String ENV_FILE =
      "(?!.*\\.(?:example|sample|template|dist)$)(?:.*\\.env|\\.env\\..+|\\.envrc)";

  private ServerSecrets() {}

  /** Libraries look upwards from the working folder or from the program, so this does both. */
  public static void remember(List<String> command, Host host, KnownSecrets secrets) {
    List<Path> starts = new ArrayList<>(host.hasCwd() ? List.of(host.cwd()) : List.of());
    for (String word : command) {
      String path = PathText.first(Regex.replaceFirst(word, "^--?[\\w-]+=", ""));
      try {
        if (PathText.isAbsolute(path)) {
          starts.add(host.resolve(path));
        }
      } catch (Problem noPath) {
        // It only starts as a path does.
      }
    }
    starts.stream()
        .flatMap(path -> FileContents.upwards(path).stream())
        .distinct()
        .flatMap(folder -> FileContents.list(folder).stream())
        .filter(file -> Regex.matches(file.getFileName().toString(), ENV_FILE))
        .forEach(file -> secrets.rememberValues(DotEnv.plain(FileContents.readOrEmpty(file))));
  }
}
