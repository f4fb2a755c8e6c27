package dev.mcpswap.config.layers;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Condition;
import dev.mcpswap.agent.ConfigFile;
import dev.mcpswap.agent.LaunchRules;
import dev.mcpswap.agent.Layering;
import dev.mcpswap.agent.Place;
import dev.mcpswap.config.layers.settings.InstalledPlugins;
import dev.mcpswap.config.layers.settings.Settings;
import dev.mcpswap.config.ledger.AgentPath;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.store.ConfigCache;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Scope;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.GitLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files that one agent reads when it is started in one folder. */
public final class ConfigLayers {
  private final InstalledAgent agent;
  private final Path folder;
  private final Host host;
  private final ConfigCache configs;
  private final Settings settings;
  private @Nullable List<InstalledPlugins.Entry> pluginEntries;

  private final @Nullable ProjectFile projectFile;

  /** With a {@code projectFile}, that is the edited file, and not the agent's own config. */
  public ConfigLayers(
      InstalledAgent agent,
      Path folder,
      Host host,
      ConfigCache configs,
      @Nullable ProjectFile projectFile) {
    this.projectFile = projectFile;
    this.agent = agent;
    this.folder = folder;
    this.host = host;
    this.configs = configs;
    this.settings = new Settings(agent, folder, host, configs);
  }

  public InstalledAgent agent() {
    return agent;
  }

  public Path folder() {
    return folder;
  }

  public Host host() {
    return host;
  }

  /** The same layers, with {@code file} as the one to edit. */
  public ConfigLayers editing(ProjectFile file) {
    return new ConfigLayers(agent, folder, host, configs, file);
  }

  /** The same layers as seen from each project that the agent's config lists. */
  public List<ConfigLayers> inKnownProjects() {
    return agentConfig().keysOrNone(ConfigFile.PROJECTS).stream()
        .map(project -> new ConfigLayers(agent, host.resolve(project), host, configs, projectFile))
        .toList();
  }

  public Optional<ProjectFile> projectFile() {
    return Optional.ofNullable(projectFile);
  }

  /** The path at which the agent opens the edited file. */
  public AgentPath edited() {
    return projectFile == null
        ? agent.agentPath()
        : new AgentPath(agent.name(), projectFile.path(), false);
  }

  /** The agent in whose dialect the edited file is written. */
  public CLIInfo writtenFor() {
    return projectFile == null ? agent.cli() : projectFile.owner();
  }

  /** What the edited file holds. */
  public ConfigSnapshot config() {
    return projectFile == null
        ? agentConfig()
        : configs.read(projectFile.path(), projectFile.format());
  }

  ConfigSnapshot agentConfig() {
    return agent.read(configs);
  }

  public Slot slot(Scope scope, String server) {
    return agent.slot(scope, server, folder, config());
  }

  /** Whether {@code found} is the entry at {@code path} in the file that mcpswap edits. */
  public boolean isAt(LayerEntry found, KeyPath path) {
    return found.path().equals(path) && found.source().isFile(edited().path());
  }

  /** The entries of one name, from the lowest layer to the highest. */
  public List<LayerEntry> entries(String server) {
    return entries(server, null, Value.ABSENT);
  }

  /** The same, as they will be once {@code planned} stands at {@code path} in the edited file. */
  public List<LayerEntry> entries(String server, @Nullable KeyPath path, Value planned) {
    List<LayerEntry> found = new ArrayList<>();
    for (Layering.Layer layer : agent.cli().layering().layers()) {
      for (LayerEntry each : named(server, layer, path, planned)) {
        found.add(each.behind(closedGate(layer, each)));
      }
    }
    return found;
  }

  /** Where the agent starts {@code entry} for want of a {@code cwd}, unless in its own folder. */
  public Optional<Path> startFolder(Value entry) {
    LaunchRules.StartFolder rule = agent.cli().launchRules().startFolder();
    if (rule == LaunchRules.StartFolder.AGENTS) {
      return Optional.empty();
    }
    Path file = edited().path();
    for (LayerEntry found : allEntries()) {
      if (found.entry().equals(entry) && found.source() instanceof LayerSource.InFile holder) {
        file = holder.path();
        break;
      }
    }
    Path start =
        switch (rule) {
          case AGENTS, HOME -> file.equals(agent.config()) ? host.home() : folder;
          case CONFIGS -> file.getParent();
          case ROOT -> folder.getRoot();
        };
    return Optional.ofNullable(start).filter(Files::isDirectory);
  }

  /** The names of {@link #allEntries}. */
  public List<String> serverNames() {
    return allEntries().stream()
        .filter(
            found ->
                found.entry() instanceof Value.Table
                    || (found.entry() instanceof Value.Text
                        && !Regex.matches(found.path().last(), "[$/_#].*")))
        .map(found -> found.path().last())
        .distinct()
        .toList();
  }

  /** Every entry in every layer, whether or not it counts. */
  public List<LayerEntry> allEntries() {
    List<LayerEntry> found = new ArrayList<>();
    for (Layering.Layer layer : agent.cli().layering().layers()) {
      if (layer.place() instanceof Place.Plugins plugins) {
        found.addAll(inPlugins(layer, plugins));
        continue;
      }
      for (LayerSource source : settings.sources(layer.place())) {
        for (KeyPath template : layer.containers()) {
          KeyPath container = settings.withProject(template);
          Value entries = settings.valueAt(source, layer.format(), container);
          // One container may stand inside another, and is no entry of that.
          for (String name : entries.members().keySet()) {
            if (!layer.containers().contains(container.child(name))) {
              found.add(entry(layer, source, container.child(name), entries.get(name)));
            }
          }
        }
      }
    }
    return found;
  }

  /**
   * When the user last answered the agent's question about a project's {@code file}; 0 if never.
   */
  public long lastApproval(Path file) {
    return agent.cli().layering().projectLayerOf(file).map(Layering.Layer::gate).stream()
        .flatMap(gate -> gate.openIf().stream())
        .flatMap(condition -> settings.sources(condition.place()).stream())
        .mapToLong(
            source ->
                source instanceof LayerSource.InFile holder
                    ? FileContents.modified(holder.path())
                    : 0)
        .max()
        .orElse(0);
  }

  /**
   * A sentence on how far the entry at {@code slot} reaches, if that is beyond the worktree in
   * which the agent is started.
   */
  public Optional<String> beyondWorktree(Slot slot) {
    return slot.project()
        .filter(
            any ->
                GitLayout.root(folder)
                    .filter(root -> !root.equals(GitLayout.mainRoot(folder)))
                    .isPresent())
        .map(
            project ->
                "this entry applies to the whole repository "
                    + project
                    + ", in all its worktrees and not only in this one");
  }

  /** The entries that were meant for this agent, and that stand where it does not look. */
  public List<LayerEntry> misplacedEntries() {
    return new MisplacedEntries(agent.cli(), new Settings(agent, folder, host, configs)).all();
  }

  boolean isOpen(Layering.Gate gate, LayerEntry found) {
    return gate.openIf().stream().anyMatch(each -> whereHolds(each, found).isPresent());
  }

  /** The key and the file by which a condition holds for an entry, if it does. */
  Optional<String> whereHolds(Condition condition, LayerEntry found) {
    List<String> words = agent.cli().dialect().commandLine(found.entry());
    return settings.whereHolds(
        condition,
        found.source() instanceof LayerSource.InPlugin in
            ? new Condition.Context(in.server(), in.plugin(), words, folder)
            : new Condition.Context(found.path().last(), "", words, folder));
  }

  /** A setting of the JSON files at {@code place}, the nearer merged over the farther. */
  public Value setting(Place place, KeyPath path) {
    return settings.valueAt(
        place, place instanceof Place.Edited ? agent.cli().config().format() : Format.JSONC, path);
  }

  /** The errors of the files that were looked at and could not be read. */
  public List<String> unreadable() {
    return settings.unreadable();
  }

  private List<LayerEntry> named(
      String server, Layering.Layer layer, @Nullable KeyPath path, Value planned) {
    List<LayerEntry> found = new ArrayList<>();
    if (layer.place() instanceof Place.Plugins plugins) {
      found.addAll(inPlugins(layer, plugins));
      found.removeIf(each -> !each.path().last().equals(server));
      return found;
    }
    for (LayerSource source : settings.sources(layer.place())) {
      for (KeyPath container : layer.containers()) {
        KeyPath at = settings.withProject(container).child(server);
        boolean isPlanned = at.equals(path) && source.isFile(edited().path());
        Value entry = isPlanned ? planned : settings.valueAt(source, layer.format(), at);
        if (entry instanceof Value.Table) {
          found.add(entry(layer, source, at, entry));
          break;
        }
      }
    }
    return found;
  }

  private List<LayerEntry> inPlugins(Layering.Layer layer, Place.Plugins plugins) {
    if (pluginEntries == null) {
      pluginEntries = InstalledPlugins.entries(plugins, settings, folder, host);
    }
    List<LayerEntry> found = new ArrayList<>();
    for (InstalledPlugins.Entry each : pluginEntries) {
      found.add(entry(layer, each.source(), each.path(), each.entry()));
    }
    return found;
  }

  private LayerEntry entry(Layering.Layer layer, LayerSource source, KeyPath path, Value entry) {
    return new LayerEntry(
        source, layer.scope(), path, entry, null, agent.cli().layering().mergeOf(layer));
  }

  private Layering.@Nullable Gate closedGate(Layering.Layer layer, LayerEntry found) {
    for (Condition condition : layer.ignoredIf()) {
      Optional<String> where = whereHolds(condition, found);
      if (where.isPresent()) {
        return Layering.Gate.until(where.get() + " no longer rules it out");
      }
    }
    Layering.Gate gate = layer.gate();
    return gate == null || isOpen(gate, found) ? null : gate;
  }
}
