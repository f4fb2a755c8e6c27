package dev.mcpswap.config.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.config.ledger.AgentPath;
import dev.mcpswap.config.ledger.ConfigSnapshot;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.plan.EntryChange;
import dev.mcpswap.config.plan.Plan;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.store.disk.AgentLock;
import dev.mcpswap.config.store.disk.AtomicFileWrite;
import dev.mcpswap.config.store.disk.Disk;
import dev.mcpswap.config.store.disk.LockWait;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.FileContents;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Carries plans out so that a crash at any point loses nothing (rule 4). The order of each change:
 *
 * <ol>
 *   <li>The state, accepting both the old and the new values.
 *   <li>The backup. The state names it first, so a crash never leaves a copy that nothing tracks.
 *   <li>The config, if its bytes and real path are still those that were read.
 *   <li>What is no longer needed: the backup, created folders.
 *   <li>The settled state, which goes to disk with the next change or with {@link #settle}.
 * </ol>
 *
 * <p>Between any two steps the config holds values that its record accepts, so nothing is ever
 * rolled back.
 */
final class DurableTransaction extends Transaction {
  private static final int ATTEMPTS = 8;

  private final Store store;
  private final Disk disk;
  private final LockWait waiting;
  private final Closeable lock;
  private final Backups backups;

  private String onDisk;

  DurableTransaction(Store store, Disk disk, LockWait waiting, Closeable lock, State state) {
    super(state.at(Instant.now()));
    this.store = store;
    this.disk = disk;
    this.waiting = waiting;
    this.lock = lock;
    this.backups = store.backups();
    this.onDisk = store.encoder().encode(state);
  }

  @Override
  @SuppressWarnings("try") // The agent's lock is only held.
  public Plan apply(
      Path config,
      Format format,
      List<AgentPath> agents,
      BiFunction<ConfigSnapshot, Ledger, Plan> planner) {
    Optional<Path> agentLock = agents.stream().flatMap(agent -> agent.lock().stream()).findFirst();
    try {
      Plan plan;
      try (AgentLock unused = AgentLock.take(agentLock.orElse(null), waiting)) {
        plan = applyLocked(config, format, agents, planner);
      }
      if (agentLock.isPresent() && plan.settled().swaps().isEmpty()) {
        // The agent's lock stood in a folder that is otherwise empty now.
        removeIfEmpty(plan.during().createdFolders());
      }
      return plan;
    } catch (IOException e) {
      throw Problem.of("cannot finish writing " + config, e);
    } catch (OutOfMemoryError e) {
      throw Problem.tooLarge(config, e);
    }
  }

  @Override
  public void settle() {
    try {
      saveState();
    } catch (IOException e) {
      throw Problem.of("cannot update " + store.stateFile() + " (run the command again)", e);
    }
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw Problem.of("cannot release the lock", e);
    }
  }

  private Plan applyLocked(
      Path config,
      Format format,
      List<AgentPath> agents,
      BiFunction<ConfigSnapshot, Ledger, Plan> planner)
      throws IOException {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      ConfigSnapshot current = store.configs().reread(config, format);
      Ledger old = ledgerOf(current);
      Plan plan = planner.apply(current, old.withSurroundings(foldersFor(old), agents));
      if (plan.result() != null) {
        if (write(config, current, old, plan, plan.result())) {
          return done(plan, old);
        }
      } else if (ConfigCache.isCurrent(config, current)) {
        // Checked even so: an agent that writes in place leaves its file empty for an instant.
        if (!plan.changes().isEmpty()) {
          saveCopies(plan, current);
          settle(old, plan.settled(), current);
        }
        return done(plan, old);
      }
    }
    throw new Problem(config + " kept changing while mcpswap tried to write it; try again");
  }

  private Plan done(Plan plan, Ledger old) {
    for (EntryChange change : plan.changes()) {
      state = state.after(change, old, Instant.now());
    }
    return plan;
  }

  private boolean write(
      Path config, ConfigSnapshot current, Ledger old, Plan plan, ConfigSnapshot result)
      throws IOException {
    ConfigWriter.checkWritable(current);
    // A plan takes a new baseline only when no swap is in force, so the old one has served.
    releaseBackup(old, plan.during(), current);
    boolean written;
    try {
      record(plan.during());
      saveState();
      backups.saveBaseline(plan.during(), current);
      saveCopies(plan, current);
      written = new ConfigWriter(disk, backups).replace(config, current, result);
    } catch (IOException e) {
      if (ConfigCache.isCurrent(config, current)) {
        backups.sweepRescues(current.file(), current.format());
        settle(plan.during(), old, current);
      }
      throw e;
    }
    if (written) {
      store.configs().remember(result);
    }
    settle(plan.during(), written ? plan.settled() : old, written ? result : current);
    return written;
  }

  private void saveCopies(Plan plan, ConfigSnapshot current) throws IOException {
    for (EntryChange change : plan.changes()) {
      if (change.needsCopy()) {
        backups.saveEntry(current.file(), change.before());
      }
    }
  }

  /** A file and its copy share one backup, which the last of their ledgers lets go. */
  private void releaseBackup(Ledger from, Ledger to, ConfigSnapshot config) throws IOException {
    boolean served = to.swaps().isEmpty() || to.hasBackup();
    if (from.hasBackup() && served && !state.with(to).claims(from.backup())) {
      backups.release(from, config);
    }
  }

  private void settle(Ledger from, Ledger to, ConfigSnapshot config) throws IOException {
    releaseBackup(from, to, config);
    if (to.swaps().isEmpty()) {
      removeIfEmpty(from.createdFolders());
    }
    record(to);
  }

  private void removeIfEmpty(List<Path> folders) throws IOException {
    for (Path folder : folders) {
      if (Files.isDirectory(folder) && FileContents.list(folder).isEmpty()) {
        disk.delete(folder);
      }
    }
  }

  /** If somebody has deleted or emptied the config, its backup may be the only copy, and stays. */
  private Ledger ledgerOf(ConfigSnapshot config) {
    Ledger ledger = state.ledgerOf(config.file(), config.format());
    boolean vanished = config.bytes().length == 0 && !config.digest().equals(ledger.baseline());
    return vanished && ledger.hasBackup() ? ledger.leavingBackup() : ledger;
  }

  /** Whichever ledger is the last to leave a created folder removes it, so they all note it. */
  private List<Path> foldersFor(Ledger ledger) {
    Set<Path> created = new HashSet<>(ConfigWriter.missingFolders(ledger.file()));
    state.ledgers().forEach(each -> created.addAll(each.createdFolders()));
    return FileContents.upwards(ledger.file()).stream().filter(created::contains).toList();
  }

  private void saveState() throws IOException {
    String encoded = store.encoder().encode(state);
    if (!encoded.equals(onDisk)) {
      // After a failure there is no telling which of the two is there.
      onDisk = "";
      AtomicFileWrite.save(disk, store.stateFile(), encoded.getBytes(UTF_8));
      onDisk = encoded;
    }
  }
}
