package dev.mcpswap.config.layers.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.agent.Condition;
import dev.mcpswap.agent.Place;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.layers.LayerSource;
import dev.mcpswap.config.store.ConfigCache;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import dev.mcpswap.host.git.GitLayout;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The settings of one agent, as it reads them when it is started in one folder. */
public final class Settings {
  private final InstalledAgent agent;
  private final Path folder;
  private final Host host;
  private final ConfigCache configs;
  private final Set<String> unreadable = new LinkedHashSet<>();
  private @Nullable List<Path> repositoryFolders;
  private @Nullable String project;

  public Settings(InstalledAgent agent, Path folder, Host host, ConfigCache configs) {
    this.agent = agent;
    this.folder = folder;
    this.host = host;
    this.configs = configs;
  }

  /** What a place stands for, from the lowest to the highest. The files need not exist. */
  public List<LayerSource> sources(Place place) {
    List<LayerSource> sources = new ArrayList<>();
    if (place instanceof Place.AllOf all) {
      for (Place each : all.places()) {
        sources.addAll(sources(each));
      }
    } else if (place instanceof Place.FirstOf first) {
      for (int i = 0; sources.isEmpty() && i < first.places().size(); i++) {
        sources.addAll(sources(first.places().get(i)));
      }
    } else if (place instanceof Place.BySystem each) {
      sources.addAll(sources(InstalledAgent.on(host, each)));
    } else if (place instanceof Place.Inline inline) {
      if (host.variable(inline.variable()).isPresent()) {
        sources.add(new LayerSource.InVariable(inline.variable()));
      }
    } else {
      for (Path file : files(place)) {
        sources.add(new LayerSource.InFile(file));
      }
    }
    return sources;
  }

  /** Absent, and listed in {@link #unreadable}, if the source cannot be read. */
  public Value valueAt(LayerSource source, Format format, KeyPath path) {
    try {
      if (!(source instanceof LayerSource.InFile file)) {
        String text = host.variable(((LayerSource.InVariable) source).name()).orElse("");
        return path.size() == 0
            ? Json.parse(text)
            : Document.parse(format, text.getBytes(UTF_8)).at(path);
      }
      // Most of the files that an agent looks for are not there.
      if (!Files.exists(file.path())) {
        return Value.ABSENT;
      }
      if (path.size() == 0 && format != Format.TOML) {
        // A file that is one setting as a whole need not be an object, as a config is.
        return FileContents.read(file.path(), 1 << 20).map(Json::parse).orElse(Value.ABSENT);
      }
      return configs.read(file.path(), format).valueAt(path);
    } catch (Problem problem) {
      boolean namesIt = problem.getMessage().contains(source.toString());
      unreadable.add((namesIt ? "" : source + ": ") + problem.getMessage());
      return Value.ABSENT;
    }
  }

  /** A setting, from all the files of a place together. */
  public Value valueAt(Place place, Format format, KeyPath path) {
    Value setting = Value.ABSENT;
    for (LayerSource source : sources(place)) {
      setting = joined(setting, valueAt(source, format, path));
    }
    return setting;
  }

  /** The key and the file by which a condition holds, if it does. */
  public Optional<String> whereHolds(Condition condition, Condition.Context subject) {
    List<LayerSource> sources = sources(condition.place());
    for (KeyPath path : pathsOf(condition.path(), subject)) {
      Value setting = Value.ABSENT;
      String where = null;
      for (LayerSource source : sources) {
        Value part = valueAt(source, condition.format(), asSpelled(path, condition, source));
        setting = joined(setting, part);
        if (part.isPresent() && (where == null || condition.holds(part, subject))) {
          where = (path.size() == 0 ? "" : path + " in ") + source;
        }
      }
      if (where != null) {
        return condition.holds(setting, subject) ? Optional.of(where) : Optional.empty();
      }
    }
    return Optional.empty();
  }

  /** The errors of the files that were looked at and could not be read. */
  public List<String> unreadable() {
    return List.copyOf(unreadable);
  }

  /** {@code template} with the repository in the place of {@link Condition#PROJECT}. */
  public KeyPath withProject(KeyPath template) {
    if (!template.keys().contains(Condition.PROJECT)) {
      return template;
    }
    if (project == null) {
      project = agent.projectKey(folder);
    }
    List<String> keys = new ArrayList<>(template.keys());
    Collections.replaceAll(keys, Condition.PROJECT, project);
    return new KeyPath(keys);
  }

  /**
   * {@code path}, with its folder's name as {@code source} has it, where there are several ways.
   */
  private KeyPath asSpelled(KeyPath path, Condition condition, LayerSource source) {
    List<String> template = condition.path().keys();
    int at =
        Math.max(template.indexOf(Condition.FOLDER), template.indexOf(Condition.FOLDER_OR_PARENT));
    if (at < 0
        || host.os() == Os.LINUX
        || !(source instanceof LayerSource.InFile file)
        || !Files.exists(file.path())) {
      return path;
    }
    String wanted = PathText.of(path.keys().get(at));
    return valueAt(source, condition.format(), path.prefix(at)).members().keySet().stream()
        .filter(key -> host.os().isSameName(PathText.of(key), wanted))
        .findFirst()
        .map(key -> path.prefix(at).child(key).resolve(path.after(at + 1)))
        .orElse(path);
  }

  private List<Path> files(Place place) {
    if (place instanceof Place.User user && user.file().contains(Place.SLUG)) {
      String root = GitLayout.root(folder).orElse(folder).toString();
      String slug = root.replaceAll("\\P{Alnum}+", " ").strip().replace(' ', '-');
      return files(user.sibling(user.file().replace(Place.SLUG, slug)));
    }
    if (place instanceof Place.User user) {
      return matching(InstalledAgent.pathOf(user.sibling(""), host), user.file());
    }
    if (place instanceof Place.Machine machine) {
      Path system = host.systemFolder(machine.onLinux(), machine.onMacOs(), machine.onWindows());
      return matching(system, machine.file());
    }
    if (place instanceof Place.Named named) {
      return InstalledAgent.pathOf(named, host).stream().toList();
    }
    if (!(place instanceof Place.Project inProject)) {
      return List.of(agent.config());
    }
    List<Path> files = new ArrayList<>();
    for (Path each : foldersOf(inProject)) {
      Path file = each.resolve(inProject.file());
      // In the home folder, the user's own file has the name of a project's.
      if (Files.exists(file)
          && !FileContents.realPath(file).equals(FileContents.realPath(agent.config()))) {
        files.add(0, file);
      }
    }
    return files;
  }

  /** The pattern stays text, since no path on Windows can hold a star. */
  private static List<Path> matching(Path folder, String pattern) {
    int star = pattern.indexOf('*');
    if (star < 0) {
      return List.of(folder.resolve(pattern));
    }
    return FileContents.list(folder.resolve(pattern.substring(0, star))).stream()
        .filter(file -> file.toString().endsWith(pattern.substring(star + 1)))
        .toList();
  }

  /** From the nearest to the farthest. */
  private List<Path> foldersOf(Place.Project place) {
    Optional<String> moved = host.variable(place.variable());
    if (moved.isPresent()) {
      return List.of(host.resolve(moved.get()));
    }
    return switch (place.reach()) {
      case FOLDER -> List.of(folder);
      case ROOT -> List.of(GitLayout.root(folder).orElse(folder));
      case NEAREST ->
          repositoryFolders().stream()
              .filter(each -> Files.isDirectory(each.resolve(place.file()).resolveSibling("")))
              .limit(1)
              .toList();
      case REPOSITORY -> repositoryFolders();
      case FILE_SYSTEM -> FileContents.upwards(folder);
    };
  }

  private List<Path> repositoryFolders() {
    if (repositoryFolders == null) {
      repositoryFolders = GitLayout.upToRoot(folder);
    }
    return repositoryFolders;
  }

  /** The paths that a template stands for, of which the first that is there decides. */
  private List<KeyPath> pathsOf(KeyPath template, Condition.Context subject) {
    KeyPath path = withProject(template);
    List<Path> folders = List.of(folder);
    if (path.keys().contains(Condition.FOLDER_OR_PARENT)) {
      folders = FileContents.upwards(folder);
    } else if (path.keys().contains(Condition.FOLDER)) {
      folders = List.of(folder, GitLayout.root(folder).orElse(folder), GitLayout.mainRoot(folder));
    }
    List<KeyPath> paths = new ArrayList<>();
    for (Path each : folders) {
      Map<String, String> keys =
          Map.of(
              Condition.FOLDER, each.toString(),
              Condition.FOLDER_OR_PARENT, each.toString(),
              Condition.PLUGIN, subject.plugin(),
              Condition.SERVER, subject.server(),
              Condition.LOWERCASE_SERVER, subject.server().toLowerCase(Locale.ROOT));
      paths.add(new KeyPath(path.keys().stream().map(key -> keys.getOrDefault(key, key)).toList()));
    }
    return paths;
  }

  /** Like {@link Value#mergedWith}, but lists add up. */
  private static Value joined(Value lower, Value higher) {
    if (lower instanceof Value.Array && higher instanceof Value.Array) {
      List<Value> items = new ArrayList<>(lower.items());
      items.addAll(higher.items());
      return Value.array(items);
    }
    if (!(lower instanceof Value.Table && higher instanceof Value.Table)) {
      return higher.or(lower);
    }
    Value all = lower;
    for (String key : higher.members().keySet()) {
      all = all.with(key, joined(lower.get(key), higher.get(key)));
    }
    return all;
  }
}
