/**
 * Reads configs as their agents do, and swaps and reverts their entries.
 *
 * <p>A swap owns only these fields of an entry: {@code command}, {@code args} and {@code type}; the
 * keys of a remote server that it takes out; the variables that it sets; {@code cwd}, if it moves
 * that; and any key that the agent needs and the entry lacked. Comments cite the rules below by
 * their numbers.
 *
 * <ol>
 *   <li><b>The config decides a swap's status.</b> No flag says "swapped". If the owned fields hold
 *       what was written, the swap is active, and another swap still remembers the values from
 *       before the first. If they hold the old values, it is not applied, and a revert drops the
 *       record. Anything else is a conflict, which only {@code --force} overwrites, after saving a
 *       copy.
 *   <li><b>The backup is restored only if nobody else changed the file.</b> A file is clean while
 *       it consists of its backup and mcpswap's own changes, and a later swap does not make it
 *       clean again. The last revert in a clean file restores the backup. Every other revert edits
 *       just the entry, and restores its old layout if nobody has touched that text. {@code
 *       GeneratedHistoriesTest} mixes swaps, reverts, crashes and outside edits.
 *   <li><b>What mcpswap created is removed again:</b> a map if it is empty and holds no comment,
 *       unless the agent needs it; a file if it is clean; and a folder if it is empty.
 *   <li><b>A crash loses nothing.</b> The record is saved first, with both the old and the new
 *       values, then the backup, and the config last. Each write is synced and renamed, and then
 *       its folder is synced. If the config's bytes or real path have changed just before that, the
 *       change is planned again, up to eight times. {@code FaultInjectionTest} fails each file
 *       operation in turn, and {@code HardshipTest} kills real processes and fills a real disk.
 *   <li><b>A revert follows a config that has moved,</b> and needs no backup. Some agents replace a
 *       link with a plain file, so a revert covers both the file that was swapped and the one that
 *       the agent reads now. It changes an unrelated file only if that holds exactly what was
 *       written, refuses a link into a folder that is gone, and never creates a file that nothing
 *       reads. An ended swap is remembered for 30 days, in case an agent saves it back. See {@code
 *       MovedConfigsTest} and {@code SavedBackTest}.
 *   <li><b>Only one mcpswap writes at a time.</b> The lock is never held during a build or a
 *       preflight. An agent's own lock is taken too, where it has one. See {@code
 *       ConcurrentWriteTest} and {@code ProcessesTest}.
 *   <li><b>A file keeps its links, mode, owner, extended attributes and ACL.</b> A new one gets
 *       mode 0600. One that a rename cannot replace (hard links, a bind mount, a read-only folder,
 *       another owner) is written in place, with a rescue copy until that is done. A read-only file
 *       is refused. See {@code RevertTest} and {@code HardshipTest}.
 *   <li><b>An unreadable or newer state file blocks every write,</b> and is never overwritten.
 *       {@code StateFormatTest} has a fixture of each released format.
 *   <li><b>A revert checks that the agent will accept the result.</b> Codex loads no config if an
 *       entry has {@code env} beside a {@code url}, so such a key is taken out, and a copy of the
 *       entry is saved. See {@code LoadableTest}.
 * </ol>
 */
package dev.mcpswap.config;
