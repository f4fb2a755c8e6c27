package dev.mcpswap.checkout.fetch;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.process.ChildProcess;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a repository is called where it is hosted, whichever of its URLs leads there.
 *
 * @param path such as {@code acme/demo}
 */
record HostedName(String host, String path) {
  private static final Duration SSH_LIMIT = Duration.ofSeconds(10);
  private static final Pattern WITH_SCHEME =
      Pattern.compile("([\\w+]+)://(?:[^/]*@)?(\\w[\\w.-]*)(?::\\d*)?/([^?#]+).*");
  private static final Pattern SCP_FORM = Pattern.compile("()(?:[^/:]*@)?(\\w[\\w.-]*):(?!//)(.+)");

  /** Empty for a path on this machine. */
  static Optional<HostedName> of(String url, Host machine) {
    Matcher parts = (url.contains("://") ? WITH_SCHEME : SCP_FORM).matcher(url);
    if (!parts.matches()) {
      return Optional.empty();
    }
    boolean overSsh = parts.group(1).isEmpty() || parts.group(1).contains("ssh");
    String host = overSsh ? behindAlias(parts.group(2), machine) : parts.group(2);
    // GitHub and GitLab also take ssh on port 443, under names of their own.
    String prefix = "^www\\.|^(alt)?ssh\\.(?=git(hub|lab)\\.com$)";
    String path = parts.group(3).replaceAll("^/+|(\\.git)?/*$", "");
    return Optional.of(
        new HostedName(host.toLowerCase(Locale.ROOT).replaceFirst(prefix, ""), path));
  }

  /** Asks ssh, as gh does. This reads its config, and connects to nothing. */
  private static String behindAlias(String alias, Host machine) {
    if (machine.which("ssh").isEmpty()) {
      return alias;
    }
    List<String> words = List.of("ssh", "-G", alias);
    return ChildProcess.run(words, machine, Deadline.after(SSH_LIMIT)).out().lines().stream()
        .filter(line -> line.startsWith("hostname "))
        .map(line -> line.substring("hostname ".length()))
        .findFirst()
        .orElse(alias);
  }

  boolean isSameAs(HostedName other) {
    return toString().equalsIgnoreCase(other.toString());
  }

  @Override
  public String toString() {
    return host + "/" + path;
  }
}
