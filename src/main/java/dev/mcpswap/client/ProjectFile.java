package dev.mcpswap.client;

import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.model.Format;
import dev.mcpswap.plan.Ledger;
import dev.mcpswap.registry.CLIInfo;
import dev.mcpswap.registry.ConfigFile;
import dev.mcpswap.registry.Layering;
import dev.mcpswap.registry.Place;
import dev.mcpswap.registry.Registry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A config that belongs to a project, and is edited only when the user asks for that.
 *
 * @param folder the folder that it belongs to
 * @param owner the client in whose dialect it is written; others may read it too
 */
public record ProjectFile(Path path, Path folder, CLIInfo owner, Format format) {
  /** The file at {@code path}, if any client reads one of that name from a project. */
  public static Optional<ProjectFile> at(Path path, Registry registry) {
    ProjectFile found = null;
    int longest = 0;
    for (CLIInfo cli : registry.all()) {
      Layering.Layer layer = cli.layering().projectLayerOf(path).orElse(null);
      // One client's file in a folder of its own can be named like another's at the top.
      int names =
          layer == null
              ? 0
              : path.getFileSystem().getPath(((Place.Project) layer.place()).file()).getNameCount();
      if (layer != null && names > longest) {
        longest = names;
        found = new ProjectFile(path, FileContents.upwards(path).get(names), cli, layer.format());
      }
    }
    return Optional.ofNullable(found);
  }

  /** The file of a ledger, at the path that its clients open. */
  public static Optional<ProjectFile> of(Ledger ledger, Registry registry) {
    return ledger.clientPaths().all().stream()
        .flatMap(each -> at(each.path(), registry).stream())
        .findFirst();
  }

  /**
   * The entry that supplies the launch of {@code server}, if it stands in a project's file. One
   * that still waits for trust or approval is taken only if no other would run.
   */
  public static Optional<LayerEntry> winningEntry(ConfigLayers layers, String server) {
    List<String> launchKeys = layers.client().cli().dialect().launchKeys();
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

  /** What follows from changing an entry in this file for {@code client}. */
  public List<String> consequences(InstalledClient client, Host host) {
    List<String> sentences = new ArrayList<>();
    if (GitStanding.of(path, host) == GitStanding.TRACKED) {
      sentences.add(
          "git tracks "
              + path
              + "; revert before you commit, since the swap holds paths of this machine");
    }
    if (client.cli().config().has(ConfigFile.Trait.APPROVES_EACH_LAUNCH)) {
      sentences.add(
          client.name()
              + " will ask you to approve the changed entry again, and once more after a revert");
    }
    return sentences;
  }
}
