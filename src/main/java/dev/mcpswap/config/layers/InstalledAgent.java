package dev.mcpswap.config.layers;

import static java.util.Objects.requireNonNull;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.ConfigFile;
import dev.mcpswap.agent.Evidence;
import dev.mcpswap.agent.Place;
import dev.mcpswap.config.ledger.AgentPath;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.store.ConfigCache;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Scope;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import dev.mcpswap.host.git.GitLayout;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An agent as it stands on this machine.
 *
 * @param config the file that mcpswap edits for it, which need not exist; links are not followed
 * @param configured whether that file, or the agent's own folder, exists
 * @param spelling the key under which it has the repository in question; null for the plain path
 */
public record InstalledAgent(
    CLIInfo cli,
    @Nullable Path binary,
    Path config,
    boolean configured,
    @Nullable String spelling) {
  public InstalledAgent(CLIInfo cli, @Nullable Path binary, Path config, boolean configured) {
    this(cli, binary, config, configured, null);
  }

  public static InstalledAgent locate(CLIInfo cli, Host host) {
    Path config = configIfSetUp(cli, cli.config().candidates(), host);
    Place otherwise = cli.config().otherwise();
    if (otherwise instanceof Place.User other && (config == null || Files.notExists(config))) {
      Path file = pathOf(other, host);
      Path top =
          FileContents.upwards(file).get(file.getFileSystem().getPath(other.file()).getNameCount());
      config = Files.exists(file) || (config == null && Files.isDirectory(top)) ? file : config;
    }
    return config == null
        ? at(requireNonNull(find(cli.config().created(), host)), false, cli, host)
        : at(config, true, cli, host);
  }

  /** Those of {@code clis} that have a config. PATH is not searched for the others. */
  public static List<InstalledAgent> configuredAmong(List<CLIInfo> clis, Host host) {
    List<InstalledAgent> found = new ArrayList<>();
    for (CLIInfo cli : clis) {
      Path config = configIfSetUp(cli, cli.config().candidates(), host);
      if (config != null) {
        found.add(at(config, true, cli, host));
      }
    }
    return found;
  }

  private static InstalledAgent at(Path config, boolean configured, CLIInfo cli, Host host) {
    String binary = cli.binary();
    return new InstalledAgent(
        cli, binary == null ? null : host.which(binary).orElse(null), config, configured);
  }

  /** The file to edit; null if there is neither that nor a folder of the agent's. */
  private static @Nullable Path configIfSetUp(CLIInfo cli, List<Place> candidates, Host host) {
    ConfigFile file = cli.config();
    boolean hasFolder = false;
    for (Place candidate : candidates) {
      Path path = find(candidate, host);
      Path folder = path == null ? null : path.getParent();
      Path own =
          folder != null && file.has(ConfigFile.Trait.IN_SUBFOLDER) ? folder.getParent() : folder;
      // The folder first: to miss a file without following links costs Java an exception.
      if (path != null && own != null && Files.isDirectory(own)) {
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
          return path;
        }
        hasFolder |= !own.equals(host.home());
      }
    }
    return hasFolder && cli.evidence() != Evidence.THIRD_PARTY ? find(file.created(), host) : null;
  }

  /** The file at a place of the user's; null if it takes a variable that is not set. */
  private static @Nullable Path find(Place place, Host host) {
    if (place instanceof Place.BySystem each) {
      return find(on(host, each), host);
    }
    if (place instanceof Place.FirstOf first) {
      Path found = null;
      for (int i = 0; found == null && i < first.places().size(); i++) {
        found = find(first.places().get(i), host);
      }
      return found;
    }
    return place instanceof Place.Named named
        ? pathOf(named, host).orElse(null)
        : pathOf((Place.User) place, host);
  }

  public static Place on(Host host, Place.BySystem place) {
    return switch (host.os()) {
      case WINDOWS -> place.onWindows();
      case MACOS -> place.onMacOs();
      default -> place.onLinux();
    };
  }

  public static Optional<Path> pathOf(Place.Named place, Host host) {
    return host.variable(place.variable())
        .map(value -> host.resolve(value).resolve(place.below()).normalize());
  }

  public static Path pathOf(Place.User place, Host host) {
    String moved = host.variable(place.variable()).orElse(null);
    if (moved == null) {
      return host.home().resolve(place.folder()).resolve(place.file());
    }
    boolean inHome = place.expandsTilde() && moved.matches("~(/.*)?");
    return host.resolve(inHome ? host.home() + moved.substring(1) : moved).resolve(place.file());
  }

  public String name() {
    return cli.name();
  }

  public boolean isInstalled() {
    return cli.binary() == null ? configured : binary != null;
  }

  /** Why commands pass over this agent unless it is named. */
  public Optional<String> whyNotATarget() {
    if (configured) {
      return Optional.empty();
    }
    return Optional.of(
        cli.binary() == null
            ? "its "
                + (cli.evidence() == Evidence.THIRD_PARTY ? "file" : "folder")
                + " does not exist"
            : isInstalled() ? "no config yet" : cli.binary() + " is not on PATH");
  }

  public ConfigSnapshot read(ConfigCache configs) {
    return configs.read(config, cli.config().format());
  }

  public AgentPath agentPath() {
    return new AgentPath(name(), config, cli.config().has(ConfigFile.Trait.LOCK_FOLDER));
  }

  /** The scopes that it has among those asked for, the default first. */
  public List<Scope> scopes(@Nullable Scope asked) {
    if (!cli.config().has(ConfigFile.Trait.PROJECT_SCOPE)) {
      return List.of(Scope.USER);
    }
    return asked == null ? List.of(Scope.PROJECT, Scope.USER) : List.of(asked);
  }

  /** The key of the repository around {@code folder}, which has forward slashes on Windows too. */
  public String projectKey(Path folder) {
    return spelling == null ? PathText.of(GitLayout.mainRoot(folder)) : spelling;
  }

  /**
   * This agent, once for each key that it has for that repository. It takes a key's letter case
   * from however it was started, so where names have none, one folder can have several.
   */
  public List<InstalledAgent> forEachKeyOf(Path folder, Host host, ConfigCache configs) {
    if (host.os() == Os.LINUX
        || spelling != null
        || !cli.config().has(ConfigFile.Trait.PROJECT_SCOPE)) {
      return List.of(this);
    }
    try {
      String plain = projectKey(folder);
      List<InstalledAgent> found =
          read(configs).keysOrNone(ConfigFile.PROJECTS).stream()
              .filter(key -> host.os().isSameName(key, plain))
              .map(key -> new InstalledAgent(cli, binary, config, configured, key))
              .toList();
      return found.isEmpty() ? List.of(this) : found;
    } catch (Problem unreadable) {
      // Whoever reads it next says so.
      return List.of(this);
    }
  }

  /** This agent, with the repository's key spelled as in {@code slot}. */
  public InstalledAgent under(Slot slot) {
    return new InstalledAgent(cli, binary, config, configured, slot.project().orElse(null));
  }

  /** The maps that can hold its entries of one scope, for an agent started in {@code folder}. */
  public List<KeyPath> containers(Scope scope, Path folder) {
    return scope == Scope.PROJECT
        ? List.of(cli.config().projectContainer(projectKey(folder)))
        : cli.config().containers();
  }

  /** Where the entry stands, or else where it would be added. */
  public Slot slot(Scope scope, String server, Path folder, ConfigSnapshot config) {
    List<KeyPath> containers = containers(scope, folder);
    KeyPath container =
        containers.stream()
            .filter(each -> config.keysAt(each).orElse(Set.of()).contains(server))
            .findFirst()
            .orElse(containers.get(0));
    return new Slot(name(), scope, container.child(server));
  }
}
