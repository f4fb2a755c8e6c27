package dev.mcpswap.agent;

import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.entry.RemoteShape;
import dev.mcpswap.agent.entry.Shape;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A row of the registry, field by field. The defaults below describe a plain agent; the records
 * that {@link #build} fills say what each field means.
 */
public final class CLIInfoBuilder {
  private final String name;
  private final Place config;
  private final List<Layer> layers = new ArrayList<>();
  private final List<Condition> vetoes = new ArrayList<>();
  private final Map<String, Boolean> switches = new HashMap<>();
  private @Nullable String binary;
  private List<String> aliases = List.of();
  private List<Place> candidates;
  private List<Place> mistaken = List.of();
  private Format format = Format.JSONC;
  private List<KeyPath> containers = List.of(KeyPath.of("mcpServers"));
  private Value starter = Value.ABSENT;
  private Set<ConfigFile.Trait> fileTraits = Set.of();
  private Shape shape = Shape.PLAIN;
  private List<String> localTypes = List.of("stdio");
  private RemoteShape remote = RemoteShape.PLAIN;
  private Set<Dialect.Trait> entryTraits = Set.of();
  private Expansion expansion = Expansion.NONE;
  private List<VariableSource> variables = List.of(VariableSource.Caller.ALL);
  private LaunchRules.Inheritance inheritance = LaunchRules.Inheritance.ALL;
  private LaunchRules.StartFolder startFolder = LaunchRules.StartFolder.AGENTS;
  private ToolRules tools = ToolRules.UNKNOWN;
  private String serverNames = ".*";
  private LaunchRules.FirstRequest firstRequest = LaunchRules.FirstRequest.UNKNOWN;
  private LaunchRules.@Nullable StartupLimit startupLimit;
  private Layering.Merge merge = Layering.Merge.REPLACE;
  private Layering.@Nullable Gate folderTrust;
  private String unknown = "";
  private Reload reload = Reload.ON_RESTART;
  private Evidence evidence = Evidence.RUN;
  private @Nullable Place otherwise;
  private List<String> loginVariables = List.of();
  private CLIInfo.@Nullable Adapter adapter;
  private @Nullable ScriptedRun scriptedRun;

  CLIInfoBuilder(String name, Place config) {
    this.name = name;
    this.binary = name;
    this.config = config;
    this.candidates = List.of(config);
  }

  public CLIInfoBuilder binary(String value) {
    binary = value;
    return this;
  }

  public CLIInfoBuilder foundByFolder() {
    binary = null;
    return this;
  }

  public CLIInfoBuilder aliases(String... values) {
    aliases = List.of(values);
    return this;
  }

  public CLIInfoBuilder candidates(Place... values) {
    candidates = List.of(values);
    return this;
  }

  public CLIInfoBuilder format(Format value) {
    format = value;
    return this;
  }

  public CLIInfoBuilder containers(KeyPath... values) {
    containers = List.of(values);
    return this;
  }

  public CLIInfoBuilder starter(Value value) {
    starter = value;
    return this;
  }

  public CLIInfoBuilder fileTraits(ConfigFile.Trait... values) {
    fileTraits = Set.of(values);
    return this;
  }

  public CLIInfoBuilder shape(Shape value) {
    shape = value;
    return this;
  }

  public CLIInfoBuilder localTypes(String... values) {
    localTypes = List.of(values);
    return this;
  }

  public CLIInfoBuilder remote(RemoteShape value) {
    remote = value;
    return this;
  }

  public CLIInfoBuilder entryTraits(Dialect.Trait... values) {
    entryTraits = Set.of(values);
    return this;
  }

  public CLIInfoBuilder expansion(Expansion value) {
    expansion = value;
    return this;
  }

  public CLIInfoBuilder variables(VariableSource... lowestFirst) {
    variables = List.of(lowestFirst);
    return this;
  }

  public CLIInfoBuilder inheritance(LaunchRules.Inheritance value) {
    inheritance = value;
    return this;
  }

  public CLIInfoBuilder startFolder(LaunchRules.StartFolder value) {
    startFolder = value;
    return this;
  }

  public CLIInfoBuilder tools(ToolRules value) {
    tools = value;
    return this;
  }

  public CLIInfoBuilder serverNames(String value) {
    serverNames = value;
    return this;
  }

  public CLIInfoBuilder firstRequest(LaunchRules.FirstRequest value) {
    firstRequest = value;
    return this;
  }

  public CLIInfoBuilder startupLimit(LaunchRules.StartupLimit value) {
    startupLimit = value;
    return this;
  }

  public CLIInfoBuilder merge(Layering.Merge value) {
    merge = value;
    return this;
  }

  public CLIInfoBuilder folderTrust(Layering.Gate value) {
    folderTrust = value;
    return this;
  }

  public CLIInfoBuilder mistakenPlaces(Place... values) {
    mistaken = List.of(values);
    return this;
  }

  public CLIInfoBuilder unknown(String value) {
    unknown = value;
    return this;
  }

  public CLIInfoBuilder reload(Reload value) {
    reload = value;
    return this;
  }

  public CLIInfoBuilder evidence(Evidence value) {
    evidence = value;
    return this;
  }

  public CLIInfoBuilder otherwise(Place value) {
    otherwise = value;
    return this;
  }

  public CLIInfoBuilder loginVariables(String... values) {
    loginVariables = List.of(values);
    return this;
  }

  public CLIInfoBuilder adapter(CLIInfo.Adapter value) {
    adapter = value;
    return this;
  }

  public CLIInfoBuilder scriptedRun(ScriptedRun value) {
    scriptedRun = value;
    return this;
  }

  /** An entry is off if it has this setting. */
  public CLIInfoBuilder switchedOffBy(String key, boolean value) {
    switches.put(key, value);
    return this;
  }

  /** The server is off if any of these holds. */
  public CLIInfoBuilder vetoes(Condition... conditions) {
    vetoes.addAll(List.of(conditions));
    return this;
  }

  /** The places that hold entries, from the lowest to the highest. */
  public CLIInfoBuilder layers(Layer... lowestFirst) {
    layers.addAll(List.of(lowestFirst));
    return this;
  }

  public CLIInfo build() {
    List<Layer> all = new ArrayList<>();
    for (Layer layer : layers.isEmpty() ? List.of(Layer.EDITED) : layers) {
      all.add(layer.orLike(format, containers));
    }
    return new CLIInfo(
        name,
        aliases,
        binary,
        new ConfigFile(candidates, config, otherwise, format, containers, starter, fileTraits),
        new Dialect(shape, localTypes, remote, switches, entryTraits),
        new LaunchRules(
            expansion,
            variables,
            inheritance,
            startFolder,
            serverNames,
            firstRequest,
            startupLimit,
            tools),
        new Layering(all, merge, vetoes, folderTrust, mistaken, unknown),
        reload,
        evidence,
        loginVariables,
        adapter,
        scriptedRun);
  }
}
