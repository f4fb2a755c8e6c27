package dev.mcpswap.config.layers.settings;

import dev.mcpswap.agent.Condition;
import dev.mcpswap.agent.Place.Plugins;
import dev.mcpswap.agent.Place.Plugins.Layout;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.layers.LayerSource;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.GitLayout;
import dev.mcpswap.splice.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the plugins that an agent has in one folder, and reads their entries. */
public final class InstalledPlugins {
  private static final String SERVERS = "mcpServers";

  /** A plugin's entry, with the plugin's own variables resolved. */
  public record Entry(LayerSource.InPlugin source, KeyPath path, Value entry) {}

  private final Plugins kind;
  private final Settings settings;
  private final Path folder;
  private final Host host;
  private final Path installed;
  private final List<Entry> entries = new ArrayList<>();

  private InstalledPlugins(Plugins kind, Settings settings, Path folder, Host host) {
    this.kind = kind;
    this.settings = settings;
    this.folder = folder;
    this.host = host;
    this.installed = InstalledAgent.pathOf(kind.folder(), host);
  }

  public static List<Entry> entries(Plugins kind, Settings settings, Path folder, Host host) {
    InstalledPlugins plugins = new InstalledPlugins(kind, settings, folder, host);
    if (Files.isDirectory(plugins.installed)) {
      switch (kind.layout()) {
        case INDEXED -> plugins.readIndex();
        case VERSIONED -> plugins.readVersions();
        case FOLDERS -> plugins.readFolders();
      }
    }
    return plugins.entries;
  }

  private void readIndex() {
    Value index = read(installed.resolve("installed_plugins.json")).get("plugins");
    Value markets = read(installed.resolve("known_marketplaces.json"));
    for (String id : index.members().keySet()) {
      Value market = markets.get(id.substring(id.indexOf('@') + 1));
      index.get(id).items().stream()
          .filter(install -> market.isPresent() && appliesHere(install))
          .findFirst()
          .ifPresent(install -> add(id, rootOf(install, market)));
    }
  }

  private boolean appliesHere(Value install) {
    Path project = install.get("projectPath").string().map(host::resolve).orElse(null);
    return project == null || GitLayout.mainRoot(project).equals(GitLayout.mainRoot(folder));
  }

  /** A plugin from a marketplace that is a local folder runs there, and not from its copy. */
  private Path rootOf(Value install, Value market) {
    Value below = install.get("entryDeclarations").get("relativeSource");
    boolean local = market.get("source").get("source").equals(Value.of("directory"));
    return local && below instanceof Value.Text
        ? resolve(resolve(installed, market.get("installLocation")), below)
        : resolve(installed, install.get("installPath"));
  }

  private void readVersions() {
    for (String id :
        settings.valueAt(kind.settings(), Format.TOML, KeyPath.of("plugins")).members().keySet()) {
      String below = Regex.replaceFirst(id, "(.*)@(.*)", "$2/$1");
      FileContents.list(resolve(installed, Value.of(below))).stream()
          .filter(Files::isDirectory)
          .max(Comparator.comparing(InstalledPlugins::versionOrder))
          .ifPresent(root -> add(id, root));
    }
  }

  /** Sorts 1.10 after 1.9, and {@code local} after both. */
  private static String versionOrder(Path version) {
    return Regex.of("\\d+")
        .matcher(String.valueOf(version.getFileName()))
        .replaceAll(number -> "%20s".formatted(number.group()));
  }

  private void readFolders() {
    for (Path each : FileContents.list(installed)) {
      if (Files.isDirectory(each)) {
        // Beside x-extension.json, a linked extension has only .x-extension-install.json.
        Value install =
            read(each.resolve("." + kind.manifests().get(0).replace(".json", "-install.json")));
        boolean linked = install.get("type").equals(Value.of("link"));
        Path root = linked ? resolve(each, install.get("source")) : each;
        read(manifestIn(root)).get("name").string().ifPresent(name -> add(name, root));
      }
    }
  }

  private void add(String id, Path root) {
    Path manifest = manifestIn(root);
    Value declared = read(manifest).get(SERVERS);
    List<Value> parts =
        new ArrayList<>(declared instanceof Value.Array ? declared.items() : List.of(declared));
    if (kind.layout() == Layout.INDEXED
        || (kind.layout() == Layout.VERSIONED && !declared.isPresent())) {
      parts.add(0, Value.of(".mcp.json"));
    }
    Plugin plugin = describe(id, root, read(manifest));
    Map<String, Entry> byName = new LinkedHashMap<>();
    for (Value part : parts) {
      // A part is a map of entries, or the name of a file that has one, with or without its key.
      boolean inFile = part.string().orElse("").endsWith(".json");
      Path file = inFile ? resolve(root, part) : manifest;
      Value content = inFile ? read(file) : Value.table().with(SERVERS, part);
      KeyPath container = content.get(SERVERS).isPresent() ? KeyPath.of(SERVERS) : KeyPath.ROOT;
      for (String name : content.at(container).members().keySet()) {
        Value written = content.at(container).get(name);
        LayerSource.InPlugin source = plugin.source(file, name, written);
        Value entry = asLoaded(plugin.resolve(written), root);
        byName.put(name, new Entry(source, container.child(name), entry));
      }
    }
    entries.addAll(byName.values());
  }

  private Value asLoaded(Value entry, Path root) {
    if (kind.layout() == Layout.VERSIONED && entry.get("cwd").isPresent()) {
      return entry.with("cwd", resolve(root, entry.get("cwd")).toString());
    }
    // Only the user may let a server's tools run unasked, so a copy must not say that either.
    return entry.with("trust", Value.ABSENT);
  }

  private Plugin describe(String id, Path root, Value manifest) {
    Path data = installed.resolve("data").resolve(Regex.of("[^\\w-]").matcher(id).replaceAll("-"));
    Map<String, String> meanings =
        Map.of(
            Plugins.ROOT, root.toString(),
            Plugins.DATA, data.toString(),
            Condition.FOLDER, folder.toString());
    Map<String, String> variables = new LinkedHashMap<>();
    kind.variables()
        .forEach(
            (name, meaning) ->
                variables.put(Plugin.spelled(name), meanings.getOrDefault(meaning, meaning)));
    List<String> unknown = new ArrayList<>();
    for (Value setting : manifest.get("settings").items()) {
      setting.get("envVar").string().map(Plugin::spelled).ifPresent(unknown::add);
    }
    Value options = kind.layout() == Layout.INDEXED ? manifest.get("userConfig") : Value.ABSENT;
    for (String option : options.members().keySet()) {
      KeyPath path = KeyPath.of("pluginConfigs", id, "options", option);
      Value chosen = settings.valueAt(kind.settings(), Format.JSONC, path);
      Value value = chosen.or(options.get(option).get("default"));
      String variable = Plugin.spelled("user_config." + option);
      if (value.isPresent() && !options.get(option).get("sensitive").is(true)) {
        variables.put(variable, value.string().orElseGet(() -> Json.compact(value)));
      } else {
        unknown.add(variable);
      }
    }
    String name = manifest.get("name").string().orElse(Regex.replaceFirst(id, "@.*", ""));
    return new Plugin(kind, id, name, variables, unknown);
  }

  private Path manifestIn(Path root) {
    List<Path> candidates = kind.manifests().stream().map(root::resolve).toList();
    return candidates.stream().filter(Files::exists).findFirst().orElse(candidates.get(0));
  }

  private Path resolve(Path base, Value path) {
    return host.in(base).resolve(path.string().orElse(""));
  }

  private Value read(Path file) {
    return settings.valueAt(new LayerSource.InFile(file), Format.JSONC, KeyPath.ROOT);
  }
}
