package dev.mcpswap.config.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Regex;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that is recorded about one real config file.
 *
 * @param baseline the digest of the file before the first swap, which the backup holds
 * @param backup the name of that backup; empty if there was no file. See also {@link
 *     #leavingBackup}
 * @param clean the digests at which the file is the baseline plus nothing but mcpswap's writes
 * @param created the containers that mcpswap created
 * @param createdFolders the folders that it created for the file
 */
public record Ledger(
    Path file,
    Format format,
    String baseline,
    String backup,
    List<String> clean,
    List<KeyPath> created,
    List<Path> createdFolders,
    AgentPaths agentPaths,
    List<Swap> swaps) {

  /** The ledger of a file that nothing is recorded about. */
  public static Ledger blank(Path file, Format format) {
    return new Ledger(
        file,
        format,
        ConfigSnapshot.NO_FILE,
        "",
        List.of(),
        List.of(),
        List.of(),
        AgentPaths.NONE,
        List.of());
  }

  public Optional<Swap> swapAt(KeyPath path) {
    return swaps.stream().filter(swap -> swap.slot().path().equals(path)).findFirst();
  }

  public boolean hasBackup() {
    return !swaps.isEmpty() && !baseline.equals(ConfigSnapshot.NO_FILE);
  }

  /**
   * This ledger without a claim on its backup, which then stays where it is for good. Its name is
   * kept, so that a removed entry can still get its settings from there.
   */
  public Ledger leavingBackup() {
    return withBaseline(ConfigSnapshot.NO_FILE, backup, List.of());
  }

  /** A file that somebody moved is theirs to keep, even if mcpswap created it. */
  public Ledger movedTo(Path real) {
    List<String> digests = backup.isEmpty() ? List.of() : clean;
    return new Ledger(
        real, format, baseline, backup, digests, created, List.of(), agentPaths, swaps);
  }

  /** The ledger of a copy of this file, which {@code agent} reads and which holds {@code held}. */
  public Ledger copiedTo(Path real, AgentPath agent, List<Swap> held) {
    List<Swap> theirs = held.stream().map(swap -> swap.in(agent.cli())).toList();
    return movedTo(real).withAgentPaths(AgentPaths.NONE.with(List.of(agent))).withSwaps(theirs);
  }

  public Ledger leftBy(AgentPath agent) {
    return withAgentPaths(agentPaths.leftBy(agent));
  }

  /** This ledger, also answering for the swaps that came into its file from {@code other}'s. */
  public Ledger joinedWith(Ledger other) {
    if (swaps.isEmpty()) {
      return other;
    }
    List<KeyPath> all = Stream.concat(created.stream(), other.created.stream()).distinct().toList();
    Ledger joined = withCreated(all).withSurroundings(createdFolders, other.agentPaths.current());
    for (Swap theirs : other.swaps) {
      Optional<Swap> own = swapAt(theirs.slot().path());
      joined = joined.with(own.map(swap -> swap.alsoAccepting(theirs)).orElse(theirs));
      // The baseline is from before this ledger's own swaps, and may hold the new one.
      joined = own.isPresent() ? joined : joined.withClean(List.of());
    }
    return joined;
  }

  /** Readable, not hidden, and different for every config: {@code codex-config.toml.1a2b3c4d.}. */
  public static String backupStem(Path config) {
    String name = requireNonNull(config.getParent()).getFileName() + "-" + config.getFileName();
    String visible = Regex.of("(^|(?<=-))\\.").matcher(name).replaceAll("");
    String readable = Regex.of("[^\\w.-]").matcher(visible).replaceAll("_");
    String pathDigest = Digest.of(config.toString().getBytes(UTF_8)).hex().substring(0, 8);
    return readable.substring(Math.max(0, readable.length() - 60)) + "." + pathDigest + ".";
  }

  /** This ledger with its created folders, and with further paths that lead to its file. */
  public Ledger withSurroundings(List<Path> folders, List<AgentPath> paths) {
    return new Ledger(
        file, format, baseline, backup, clean, created, folders, agentPaths.with(paths), swaps);
  }

  public boolean isClean(ConfigSnapshot config) {
    return clean.contains(config.digest());
  }

  /** Rule 2: a write inherits cleanness from the text that it replaces, and never regains it. */
  public Ledger cleanAfter(ConfigSnapshot before, ConfigSnapshot... texts) {
    Stream<String> digests = Stream.of(texts).map(ConfigSnapshot::digest).distinct();
    return withClean(isClean(before) ? digests.toList() : List.of());
  }

  public Ledger withClean(List<String> digests) {
    return withBaseline(baseline, backup, digests);
  }

  /** Starts again from {@code config}, which is clean by definition. */
  public Ledger withBaseline(ConfigSnapshot config) {
    String digest = config.digest();
    String name = config.exists() ? backupStem(file) + digest.substring(0, 12) + ".bak" : "";
    return withBaseline(digest, name, List.of(digest));
  }

  private Ledger withBaseline(String digest, String name, List<String> digests) {
    return new Ledger(
        file, format, digest, name, digests, created, createdFolders, agentPaths, swaps);
  }

  public Ledger withCreated(List<KeyPath> containers) {
    return new Ledger(
        file, format, baseline, backup, clean, containers, createdFolders, agentPaths, swaps);
  }

  public Ledger with(Swap swap) {
    List<Swap> all = new ArrayList<>(swaps);
    int at = swaps.stream().map(each -> each.slot().path()).toList().indexOf(swap.slot().path());
    if (at < 0) {
      all.add(swap);
    } else {
      all.set(at, swap);
    }
    return withSwaps(all);
  }

  public Ledger without(List<KeyPath> paths) {
    Set<KeyPath> gone = Set.copyOf(paths);
    return withSwaps(swaps.stream().filter(swap -> !gone.contains(swap.slot().path())).toList());
  }

  private Ledger withSwaps(List<Swap> all) {
    return new Ledger(
        file, format, baseline, backup, clean, created, createdFolders, agentPaths, all);
  }

  private Ledger withAgentPaths(AgentPaths paths) {
    return new Ledger(file, format, baseline, backup, clean, created, createdFolders, paths, swaps);
  }
}
