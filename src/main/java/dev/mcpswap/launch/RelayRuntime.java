package dev.mcpswap.launch;

import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.PrivateFiles;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.host.install.Installation;
import dev.mcpswap.host.process.FolderLocks;
import dev.mcpswap.splice.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The one copy of mcpswap that entries start, if it has a runtime of its own. Such an installation
 * may lie in npx's cache or among downloads, so no entry points into it.
 *
 * <p>A command that changes swaps opens this, calls {@link #provideFor} before it starts or writes
 * an entry, and closes it at the end. The copy is then that of this mcpswap, which can read the
 * state that it has written, or is gone if nothing names it.
 */
public final class RelayRuntime implements AutoCloseable {
  private static final String FOLDER = "relay-runtime";
  private static final String COPY = "current";

  /** Lists configs that still name the copy. A project's file may have no record any more. */
  private static final String USERS = "users";

  private final Services services;
  private final boolean dryRun;
  private final Path folder;
  private final FolderLocks locks;
  private final Set<Path> configs = new HashSet<>();
  private boolean held;

  public RelayRuntime(Services services, boolean dryRun) {
    this.services = services;
    this.dryRun = dryRun;
    this.folder = services.host().stateFolder().resolve(FOLDER);
    this.locks = new FolderLocks(folder.resolveSibling(FOLDER + ".lock"));
  }

  /** What an entry is to start. */
  static Installation forEntries(Host host) {
    Path copy = host.stateFolder().resolve(FOLDER).resolve(COPY);
    return Installation.isLinked()
        ? new Installation.Linked(copy, host.os())
        : Installation.own(host);
  }

  /** Notes the configs of swaps that this run may forget. Their entries stay as they are. */
  public void mayForget(State state) {
    state.ledgers().forEach(ledger -> configs.add(ledger.file()));
  }

  public void provideFor(List<PendingSwap> swaps) {
    if (held
        || dryRun
        || !Installation.isLinked()
        || swaps.stream().noneMatch(swap -> isNamedIn(swap.entry()))) {
      return;
    }
    try {
      PrivateFiles.createFolder(folder.resolveSibling(""));
      locks.use(folder);
      held = true;
      renew();
    } catch (IOException e) {
      throw Problem.of(
          "cannot copy mcpswap into " + folder + ", from where agents start its relay", e);
    }
  }

  @Override
  public void close() {
    locks.close();
    if (!dryRun && Files.isDirectory(folder)) {
      try (FolderLocks again = new FolderLocks(folder.resolveSibling(FOLDER + ".lock"))) {
        again.ifUnused(folder, this::tidy);
      }
    }
  }

  private void tidy() {
    try {
      if (isNeeded()) {
        renew();
        FileContents.list(folder).stream()
            .filter(each -> !each.endsWith(COPY) && !each.endsWith(USERS))
            .forEach(ScratchFolder::deleteTree);
      } else {
        moveAside(folder.resolve("unused"));
        ScratchFolder.deleteTree(folder);
      }
    } catch (IOException inUse) {
      // Windows lets nobody move a program that runs. A later command tries again.
    } catch (Problem unreadableState) {
      // Any swap may need it, then.
    }
  }

  private boolean isNeeded() throws IOException {
    State state = services.store().readState();
    Path users = folder.resolve(USERS);
    FileContents.readOrEmpty(users).lines().map(services.host()::resolve).forEach(configs::add);
    configs.removeIf(config -> !Services.mayName(config, folder));
    Files.write(users, configs.stream().map(Path::toString).toList());
    return !configs.isEmpty()
        || state.ledgers().stream()
            .flatMap(ledger -> ledger.swaps().stream())
            .flatMap(swap -> swap.ours().stream())
            .anyMatch(written -> isNamedIn(written.fields()))
        || services.isNamedInAConfig(folder);
  }

  private static boolean isNamedIn(Value entry) {
    return Json.compact(entry).contains(FOLDER);
  }

  /** The copy appears whole or not at all. A relay that runs keeps the files that it has open. */
  private void renew() throws IOException {
    if (!Installation.isLinked()
        || !(Installation.own(services.host()) instanceof Installation.Linked own)
        || isCopyOf(own)) {
      return;
    }
    try (ScratchFolder scratch = ScratchFolder.in(folder)) {
      Path draft = scratch.path().resolve("draft");
      for (String part : Installation.Linked.PARTS) {
        copy(own.prefix().resolve(part), draft.resolve(part));
      }
      moveAside(scratch.path().resolve("old"));
      Files.move(draft, folder.resolve(COPY), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      // Another command may have been quicker.
      if (!isCopyOf(own)) {
        throw e;
      }
    }
  }

  private boolean isCopyOf(Installation.Linked own) {
    String stamp =
        FileContents.readOrEmpty(folder.resolve(COPY).resolve(Installation.Linked.STAMP));
    return !stamp.isEmpty()
        && stamp.equals(FileContents.readOrEmpty(own.prefix().resolve(Installation.Linked.STAMP)));
  }

  private void moveAside(Path to) throws IOException {
    if (Files.exists(folder.resolve(COPY))) {
      ScratchFolder.deleteTree(to);
      Files.move(folder.resolve(COPY), to, StandardCopyOption.ATOMIC_MOVE);
    }
  }

  private static void copy(Path from, Path to) throws IOException {
    Files.createDirectories(to.resolveSibling(""));
    if (Files.isDirectory(from)) {
      for (Path each : FileContents.list(from)) {
        copy(each, to.resolve(each.getFileName().toString()));
      }
    } else {
      Files.copy(from, to);
    }
  }
}
