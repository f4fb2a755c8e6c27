package dev.mcpswap.config.store;

import dev.mcpswap.config.ledger.AgentPath;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.plan.FormerSwap;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.store.disk.AtomicFileWrite;
import dev.mcpswap.config.store.disk.Disk;
import dev.mcpswap.config.store.disk.LockWait;
import dev.mcpswap.config.store.disk.StateLock;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.json.Json;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/** mcpswap's state folder, and the way to change configs under its protection. */
public final class Store {
  private final Path folder;
  private final Disk disk;
  private final LockWait waiting;
  private final ConfigCache configs = new ConfigCache();
  private final Backups backups;
  private final StateEncoder encoder;
  private final StateDecoder decoder;
  private final MovedConfigs moves;

  /** Takes where each agent opens its config now, to follow files that have moved. */
  public Store(
      Host host, Disk disk, LockWait waiting, Function<String, Optional<AgentPath>> presentPath) {
    this.folder = host.stateFolder();
    this.encoder = new StateEncoder(host);
    this.decoder = new StateDecoder(host);
    this.moves = new MovedConfigs(configs, presentPath);
    this.disk = disk;
    this.waiting = waiting;
    this.backups = new Backups(disk, folder.resolve("backups"));
  }

  public ConfigCache configs() {
    return configs;
  }

  public Backups backups() {
    return backups;
  }

  public MovedConfigs moves() {
    return moves;
  }

  StateEncoder encoder() {
    return encoder;
  }

  public Path stateFile() {
    return folder.resolve("state.json");
  }

  /** Whether any run has ever written here. */
  public boolean exists() {
    return Files.exists(folder);
  }

  /**
   * The recorded swaps.
   *
   * @throws Problem if the state file cannot be used, which blocks every write (rule 8)
   */
  public State readState() {
    try {
      return FileContents.read(stateFile(), Document.maxBytes(Format.JSON))
          .map(bytes -> withReturned(moves.follow(decoder.decode(Json.parse(bytes)))))
          .orElse(State.EMPTY);
    } catch (Problem problem) {
      throw new Problem(
          "the state file "
              + stateFile()
              + " cannot be used: "
              + problem.getMessage().replace(Document.FIX_THE_FILE, "")
              + ". mcpswap changes nothing until it is repaired or moved away, or mcpswap is"
              + " upgraded. Copies of the original configs are in "
              + backups.folder());
    }
  }

  /** A former swap that stands in its config again is a swap like any other (rule 5). */
  private State withReturned(State recorded) {
    State state = recorded;
    for (FormerSwap former : recorded.at(Instant.now()).former()) {
      Ledger present = state.ledgerOf(former.ledger().file(), former.ledger().format());
      if (present.swapAt(former.path()).isEmpty()) {
        Optional<Ledger> returned = former.inForce(entryOf(former));
        state = returned.isPresent() ? state.with(present.joinedWith(returned.get())) : state;
      }
    }
    return state;
  }

  private Value entryOf(FormerSwap former) {
    try {
      return configs.read(former.ledger().file(), former.ledger().format()).tableAt(former.path());
    } catch (Problem unreadable) {
      // Whoever needs that config says what is wrong with it.
      return Value.ABSENT;
    }
  }

  /** Takes the lock, which is held until the transaction is closed. */
  public Transaction begin() {
    try {
      if (!Files.isDirectory(folder)) {
        disk.createFolder(folder);
        disk.sync(AtomicFileWrite.folderOf(folder));
      }
      Closeable lock = StateLock.take(folder.resolve("lock"), waiting);
      try {
        State state = readState();
        sweep(state);
        return new DurableTransaction(this, disk, waiting, lock, state);
      } catch (IOException | RuntimeException | Error e) {
        lock.close();
        throw e;
      }
    } catch (IOException e) {
      throw Problem.of("cannot use the state folder " + folder, e);
    }
  }

  /** A transaction that plans as a real one does, and changes nothing. */
  public Transaction beginDryRun() {
    return new DryRunTransaction(configs, readState());
  }

  /** A config's ledger is on disk before its draft is, so the ledgers lead to all litter. */
  private void sweep(State state) throws IOException {
    AtomicFileWrite.sweep(disk, folder);
    AtomicFileWrite.sweep(disk, backups.folder());
    backups.expire();
    for (Ledger ledger : state.ledgers()) {
      try {
        AtomicFileWrite.sweep(disk, AtomicFileWrite.folderOf(ledger.file()));
        backups.sweepRescues(ledger.file(), ledger.format());
      } catch (IOException | Problem e) {
        // One config's trouble must not stop the work on the others.
        waiting.notice().accept("could not clean up beside " + ledger.file());
      }
    }
  }
}
