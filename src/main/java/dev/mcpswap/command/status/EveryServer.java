package dev.mcpswap.command.status;

import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.config.layers.ConfigLayers;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Scope;
import dev.mcpswap.launch.health.EntryReader;
import dev.mcpswap.launch.health.EntryStatus;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** All that one agent has in this folder, and its entries for other projects that still exist. */
final class EveryServer {
  private final InstalledAgent agent;
  private final EntryReader reader;
  private final Project nowhere;
  private final List<EntryStatus> entries = new ArrayList<>();
  private final List<StatusReport.Unreadable> unreadable = new ArrayList<>();

  private EveryServer(InstalledAgent agent, EntryReader reader, Project nowhere) {
    this.agent = agent;
    this.reader = reader;
    this.nowhere = nowhere;
  }

  static EveryServer of(
      InstalledAgent agent, Selection selection, Services services, EntryReader reader) {
    Project nowhere = Project.at(services.host().cwdOrRoot());
    EveryServer all = new EveryServer(agent, reader, nowhere);
    ConfigLayers here = services.layers(agent, selection.agentFolder(nowhere));
    List<Scope> scopes = agent.scopes(selection.scope());
    if (!all.reading(() -> here.config().keysAt(KeyPath.ROOT))) {
      return all;
    }
    for (String server : here.serverNames()) {
      all.reading(() -> all.entries.addAll(reader.rows(here, server, scopes, nowhere)));
    }
    if (selection.folder() == null && scopes.contains(Scope.PROJECT)) {
      here.inKnownProjects().stream()
          .filter(there -> Files.isDirectory(there.folder()))
          .forEach(all::addOtherProject);
    }
    return all;
  }

  List<EntryStatus> entries() {
    return entries;
  }

  List<StatusReport.Unreadable> unreadable() {
    return unreadable;
  }

  private void addOtherProject(ConfigLayers there) {
    there.allEntries().stream()
        .filter(found -> found.scope() == Scope.PROJECT)
        .map(found -> found.path().last())
        .distinct()
        .forEach(server -> reading(() -> addUsersOwn(there, server)));
  }

  /** What the user has never approved in another project's file is none of their servers. */
  private void addUsersOwn(ConfigLayers there, String server) {
    for (EntryStatus row : reader.rows(there, server, List.of(Scope.PROJECT), nowhere)) {
      boolean isOwn =
          row.slot().project().isPresent() || (row.slot().isInProjectFile() && row.runs());
      if (isOwn && entries.stream().noneMatch(row::isSameEntry)) {
        entries.add(row);
      }
    }
  }

  /** Returns whether it went well. One bad entry hides no other. */
  private boolean reading(Runnable work) {
    try {
      work.run();
      return true;
    } catch (Problem problem) {
      unreadable.add(new StatusReport.Unreadable(agent.name(), agent.config(), problem));
      return false;
    }
  }
}
