package dev.mcpswap.agent;

import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The file that mcpswap edits for an agent.
 *
 * @param candidates the first that exists is the one; their folders are the agent's own
 * @param created the one to create if none exists
 * @param otherwise the file of another row, which is meant by this one's name where only that is
 *     set up
 * @param containers the maps that hold entries; the first that has the name counts, and new entries
 *     go into the first
 * @param starter what a new file holds besides the entry; absent for nothing
 */
public record ConfigFile(
    List<Place> candidates,
    Place created,
    @Nullable Place otherwise,
    Format format,
    List<KeyPath> containers,
    Value starter,
    Set<Trait> traits) {

  /** The map that holds each repository's own settings, under its path. */
  public static final KeyPath PROJECTS = KeyPath.of("projects");

  /** Ways in which an agent differs from a plain reader of its format. */
  public enum Trait {
    /** Has per-repository entries under {@code projects.<main working tree>}. */
    PROJECT_SCOPE,
    /** Writes under a lock: the folder {@code <config>.lock}. */
    LOCK_FOLDER,
    /** Remembers the approval of a project file's entry by its content, not by its name. */
    APPROVES_EACH_LAUNCH,
    /** Rejects a file without the container. */
    NEEDS_CONTAINER,
    REJECTS_COMMENTS,
    REJECTS_TRAILING_COMMAS,
    REJECTS_BYTE_ORDER_MARK,
    REJECTS_EMPTY_FILE,
    /** Starts no server if any command line has a <code>${V}</code> that is not set. */
    REJECTS_UNSET_IN_COMMANDS,
    /** The same, wherever in an entry it stands. */
    REJECTS_UNSET_ANYWHERE,
    /** The agent's own folder is one above that of the file. */
    IN_SUBFOLDER
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** The container of a repository's own entries, where there is {@link Trait#PROJECT_SCOPE}. */
  public KeyPath projectContainer(String project) {
    return PROJECTS.child(project).resolve(containers.get(0));
  }
}
