package dev.mcpswap.config.store;

import dev.mcpswap.config.ledger.AgentPath;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Swap;
import dev.mcpswap.config.ledger.SwapStatus;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.store.disk.AtomicFileWrite;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Brings the recorded state in line with where the configs are now (rule 5). Agents replace links
 * with files, and people move folders; a swap is answered for wherever it has ended up. The values
 * in each file still decide what a revert may do there.
 *
 * @param presentPath where an agent opens its config in this run's environment
 */
public record MovedConfigs(ConfigCache configs, Function<String, Optional<AgentPath>> presentPath) {
  State follow(State recorded) {
    State state = recorded;
    for (Ledger ledger : recorded.ledgers()) {
      state = followOwnLink(state, ledger);
    }
    for (Ledger ledger : state.ledgers()) {
      state = followAgents(state, state.ledgerOf(ledger.file(), ledger.format()));
    }
    return state;
  }

  /**
   * Whether the ledger's file is gone, and no agent would read one in its place.
   *
   * @throws Problem if a link still leads to where it was, since the file may only be out of reach
   */
  public boolean isAbandoned(Ledger ledger) {
    if (Files.exists(ledger.file(), LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    List<AgentPath> readers =
        agentPaths(ledger).stream().filter(each -> leadsTo(each, ledger)).toList();
    if (Files.isDirectory(AtomicFileWrite.folderOf(ledger.file()))) {
      return readers.isEmpty();
    }
    Optional<Path> dangling =
        readers.stream()
            .flatMap(reader -> FileContents.upwards(reader.path()).stream())
            .filter(path -> ledger.hasBackup() && Files.isSymbolicLink(path) && !Files.exists(path))
            .findFirst();
    if (dangling.isPresent()) {
      String advice = "point it at where " + ledger.file() + " is now, and revert again";
      throw new Problem("the link " + dangling.get() + " leads nowhere; " + advice);
    }
    return true;
  }

  /** The recorded paths that lead to another file by now. */
  public List<AgentPath> divertedFrom(Ledger ledger) {
    return ledger.agentPaths().all().stream().filter(each -> !leadsTo(each, ledger)).toList();
  }

  /** The file was moved and left a link behind, as dotfile managers do. */
  private static State followOwnLink(State state, Ledger recorded) {
    Ledger ledger = state.ledgerOf(recorded.file(), recorded.format());
    Path real = realPath(ledger.file());
    if (real.equals(ledger.file())) {
      return state;
    }
    Ledger there = state.ledgerOf(real, ledger.format());
    if (there.swaps().isEmpty()) {
      return state.without(ledger).with(ledger.movedTo(real));
    }
    boolean wasCopy =
        ledger.swaps().stream().anyMatch(swap -> there.swaps().stream().anyMatch(swap::isSameAs));
    return wasCopy ? state.without(ledger).with(there.joinedWith(ledger)) : state;
  }

  /** An agent's path leads to another file, which is this one under a new name, or a copy of it. */
  private State followAgents(State before, Ledger ledger) {
    State state = before;
    boolean gone = !Files.exists(ledger.file());
    boolean found = false;
    for (AgentPath agent : agentPaths(ledger)) {
      Path real = realPath(agent.path());
      if (real.equals(ledger.file())
          || !Files.isRegularFile(real)
          || ledger.agentPaths().former().contains(agent)) {
        continue;
      }
      Ledger there = state.ledgerOf(real, ledger.format());
      boolean samePath = ledger.agentPaths().current().contains(agent);
      List<Swap> held = swapsIn(real, ledger, samePath);
      if (gone && (samePath || !held.isEmpty())) {
        held = ledger.swaps();
        found = true;
      }
      List<Swap> unrecorded =
          held.stream().filter(swap -> there.swapAt(swap.slot().path()).isEmpty()).toList();
      if (!unrecorded.isEmpty()) {
        Ledger copy = ledger.copiedTo(real, agent, unrecorded);
        state = state.with(there.joinedWith(copy));
        state = state.with(state.ledgerOf(ledger.file(), ledger.format()).leftBy(agent));
      }
    }
    return found ? state.without(ledger) : state;
  }

  /**
   * The swaps that {@code file} holds. At the path that was swapped, an edited one counts too, and
   * so does one that cannot be seen; elsewhere it may be another profile, and the match has to be
   * exact.
   */
  private List<Swap> swapsIn(Path file, Ledger ledger, boolean samePath) {
    List<Swap> held = new ArrayList<>();
    try {
      ConfigSnapshot config = configs.read(file, ledger.format());
      for (Swap swap : ledger.swaps()) {
        Value entry = config.tableAt(swap.slot().path());
        if (samePath ? swap.sharesProgramWith(entry) : swap.statusOf(entry) == SwapStatus.ACTIVE) {
          held.add(swap);
        }
      }
      return held;
    } catch (Problem unreadable) {
      return samePath ? ledger.swaps() : List.of();
    }
  }

  private Set<AgentPath> agentPaths(Ledger ledger) {
    Set<String> clis = new LinkedHashSet<>();
    ledger.swaps().stream()
        .filter(swap -> !swap.slot().isInProjectFile())
        .forEach(swap -> clis.add(swap.slot().cli()));
    Set<AgentPath> paths = new LinkedHashSet<>(ledger.agentPaths().all());
    for (String cli : clis) {
      try {
        presentPath.apply(cli).ifPresent(paths::add);
      } catch (Problem unknown) {
        // A revert must not depend on the environment; the recorded paths have to do.
      }
    }
    return paths;
  }

  private static boolean leadsTo(AgentPath agent, Ledger ledger) {
    return realPath(agent.path()).equals(ledger.file());
  }

  /** A loop of links is reported by whoever goes on to read the file. */
  private static Path realPath(Path path) {
    try {
      return FileContents.realPath(path);
    } catch (Problem loop) {
      return path;
    }
  }
}
