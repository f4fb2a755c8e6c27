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
  private static final String FOLDER = "runtime-for-relays";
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
    this.locks = newLocks();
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
    } else if (folder.toString().contains(services.host().os().listSeparator())) {
      throw new Problem(
          "Java cannot run from "
              + folder
              + ", as that has a `"
              + services.host().os().listSeparator()
              + "`; set XDG_STATE_HOME to another folder");
    }
    try {
      PrivateFiles.createFolder(services.host().stateFolder());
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
      try (FolderLocks again = newLocks()) {
        again.ifUnused(folder, this::tidy);
      }
    }
  }

  private FolderLocks newLocks() {
    return new FolderLocks(folder.resolveSibling(FOLDER + ".lock"));
  }

  private void tidy() {
    try {
      noteUsers();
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

  private void noteUsers() throws IOException {
    Path users = folder.resolve(USERS);
    FileContents.readOrEmpty(users).lines().map(services.host()::resolve).forEach(configs::add);
    configs.removeIf(config -> !Services.mayName(config, folder));
    Files.write(users, configs.stream().map(Path::toString).toList());
  }

  private boolean isNeeded() {
    return !configs.isEmpty()
        || services.store().readState().ledgers().stream()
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

  /** A copy that has lost a file, or a part of one, is made again too. */
  private boolean isCopyOf(Installation.Linked own) {
    Path copy = folder.resolve(COPY);
    return FileContents.readOrEmpty(copy.resolve(Installation.Linked.STAMP))
            .equals(FileContents.readOrEmpty(own.prefix().resolve(Installation.Linked.STAMP)))
        && Installation.Linked.PARTS.stream()
            .allMatch(part -> hasSameSizes(own.prefix().resolve(part), copy.resolve(part)));
  }

  private static boolean hasSameSizes(Path original, Path copy) {
    try {
      return Files.isDirectory(original)
          ? FileContents.list(original).stream()
              .allMatch(each -> hasSameSizes(each, copy.resolve(each.getFileName().toString())))
          : Files.size(original) == Files.size(copy);
    } catch (IOException missing) {
      return false;
    }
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
