package dev.mcpswap.host;

import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.secrets.Redactor;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The variables that toolchains need: paths, the locale, proxies and their own settings. A secret
 * can have any name, so only these reach fetched code, and only these are stored for later builds.
 */
public final class ToolchainVariables {
  private static final String OF_THE_SYSTEM =
      "(?i)PATH|HOME|USER|LOGNAME|SHELL|TERM|CI|NO_COLOR|LANG|LANGUAGE|LC_\\w+|TZ|(?:HTTPS?|ALL|NO|FTP)_PROXY"
          + "|COMSPEC|PATHEXT|USERNAME|HOMEDRIVE|HOMEPATH|SYSTEMDRIVE|OS|PROCESSOR_ARCHITECTURE|NUMBER_OF_PROCESSORS";

  private static final String OF_A_TOOLCHAIN =
      "(?i)CC|CXX|\\w*FLAGS|(?:_?JAVA|JDK_JAVA|JAVA_TOOL)_OPT(?:ION)?S|PYTHON[A-Z0-9]+|MACOSX_DEPLOYMENT_TARGET"
          + "|GO(?:OS|ARCH|PROXY|PRIVATE|NOPROXY|N?O?SUMDB|INSECURE|TOOLCHAIN|WORK|EXPERIMENT|111MODULE|CACHE|MODCACHE)"
          + "|(?:ASDF|BUN|CARGO|CGO|CONDA|COREPACK|GRADLE|MAVEN|MISE|NIX|NODE|NPM_CONFIG|PIP|PNPM|PYENV|RUSTC?|RUSTUP|UV|YARN)_(?!PUBLISH)\\w+";

  /** A folder that need not exist yet, or certificates. Any other file may hold credentials. */
  private static final String OF_A_PATH =
      "(?i)\\w*(?:PATH|HOME|DIR|ROOT|CERTS?(?:_FILE)?|CA_?(?:BUNDLE|INFO))";

  private ToolchainVariables() {}

  /** Those among {@code variables}, and besides them the ones that the user has {@code named}. */
  public static Map<String, String> among(Map<String, String> variables, Set<String> named) {
    Map<String, String> kept = new HashMap<>(variables);
    kept.entrySet()
        .removeIf(
            each -> !named.contains(each.getKey()) && !isNeeded(each.getKey(), each.getValue()));
    return kept;
  }

  /** Those that can change what a toolchain makes, as sorted assignments. */
  public static List<String> settingsAmong(Map<String, String> variables) {
    return among(variables, Set.of()).entrySet().stream()
        .filter(each -> Regex.matches(each.getKey(), OF_A_TOOLCHAIN + "|JAVA_HOME"))
        .map(Object::toString)
        .sorted()
        .toList();
  }

  private static boolean isNeeded(String name, String value) {
    boolean isPath =
        PathText.isAbsolute(value)
            && (Regex.matches(name, OF_A_PATH) || new File(value).isDirectory());
    return (isPath || Regex.matches(name, OF_THE_SYSTEM) || Regex.matches(name, OF_A_TOOLCHAIN))
        && !Redactor.isSecret(name, value);
  }
}
