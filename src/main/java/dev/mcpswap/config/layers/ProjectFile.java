package dev.mcpswap.config.layers;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.ConfigFile;
import dev.mcpswap.agent.Layering;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.Registry;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.core.Format;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.GitStanding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A config that belongs to a project, and is edited only when the user asks for that.
 *
 * @param folder the folder that it belongs to
 * @param owner the agent in whose dialect it is written; others may read it too
 */
public record ProjectFile(Path path, Path folder, CLIInfo owner, Format format) {
  /** The file at {@code path}, if any agent reads one of that name from a project. */
  public static Optional<ProjectFile> at(Path path, Registry registry) {
    ProjectFile found = null;
    int longest = 0;
    for (CLIInfo cli : registry.all()) {
      Layering.Layer layer = cli.layering().projectLayerOf(path).orElse(null);
      if (layer != null && layer.place() instanceof Place.Project project) {
        // One agent's file in a folder of its own can be named like another's at the top.
        int names = path.getFileSystem().getPath(project.file()).getNameCount();
        if (names > longest) {
          longest = names;
          found = new ProjectFile(path, FileContents.upwards(path).get(names), cli, layer.format());
        }
      }
    }
    return Optional.ofNullable(found);
  }

  /** The file of a ledger, at the path that its agents open. */
  public static Optional<ProjectFile> of(Ledger ledger, Registry registry) {
    return ledger.agentPaths().all().stream()
        .flatMap(each -> at(each.path(), registry).stream())
        .findFirst();
  }

  /**
   * The entry that supplies the launch of {@code server}, if it stands in a project's file. One
   * that still waits for trust or approval is taken only if no other would run.
   */
  public static Optional<LayerEntry> winningEntry(ConfigLayers layers, String server) {
    List<String> launchKeys = layers.agent().cli().dialect().launchKeys();
    List<LayerEntry> launches = new ArrayList<>(layers.entries(server));
    launches.removeIf(
        found ->
            found.standsBeside()
                || launchKeys.stream().noneMatch(key -> found.entry().get(key).isPresent()));
    List<LayerEntry> counting = new ArrayList<>(launches);
    counting.removeIf(found -> found.closedGate() != null && !found.closedGate().stillShadows());
    return (counting.isEmpty() ? launches : counting)
        .stream().reduce((lower, higher) -> higher).filter(LayerEntry::isInProjectFile);
  }

  /** What follows from changing an entry in this file for {@code agent}. */
  public List<String> consequences(InstalledAgent agent, Host host) {
    List<String> sentences = new ArrayList<>();
    if (GitStanding.of(path, host) == GitStanding.TRACKED) {
      sentences.add(
          "git tracks "
              + path
              + "; revert before you commit, since the swap holds paths of this machine");
    }
    if (agent.cli().config().has(ConfigFile.Trait.APPROVES_EACH_LAUNCH)) {
      sentences.add(
          agent.name()
              + " will ask you to approve the changed entry again, and once more after a revert");
    }
    return sentences;
  }
}
