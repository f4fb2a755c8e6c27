/**
 * mcpswap points agents at a checkout of an MCP server, and puts their configs back.
 * docs/contributing.md has the picture of its packages.
 *
 * <h2>Words</h2>
 *
 * <ul>
 *   <li>An <i>agent</i> runs servers. {@code CLIInfo} is what is known of it, and {@code
 *       InstalledAgent} is where its files are on this machine. A variable named {@code cli} holds
 *       one, after the option.
 *   <li>A <i>row</i> is the description of one agent, built in or from {@code clients.toml}.
 *   <li>An <i>entry</i> is one server's settings in a config. Its {@code Slot} is its agent, scope
 *       and key path.
 *   <li>A <i>layer</i> is a file or variable from which an agent takes entries. A <i>gate</i> is a
 *       trust or approval without which it does not count.
 *   <li>A <i>source</i> is the code that a swap runs, and its {@code Origin} is what is recorded of
 *       it. A <i>revision</i> is a pull request or a ref at one commit.
 *   <li>A <i>target</i> is an entry that is to be swapped, with its own copy of the source.
 *   <li><i>Choices</i> are the user's {@code --entry}, {@code --command} and JDK. A {@code
 *       BuildChoice} is something else: what an entry's old launch asks of the build.
 *   <li>A <i>launch</i> is an entry as its agent would start it, with all that other layers add.
 *   <li>A <i>runner</i>, such as {@code npx}, runs what it is told to. A <i>wrapper</i>, such as
 *       {@code op run --}, stands before it.
 *   <li>A <i>bridge</i> is the part of a relay's launch that says that its server speaks HTTP.
 *   <li>A <i>splice</i> replaces one piece of a config's text, and leaves the rest alone.
 *   <li>A <i>ledger</i> is all that is recorded about one config file: its backup and its swaps.
 *   <li><i>Masking</i> hides secrets in what is shown of an entry, and <i>scrubbing</i> in what
 *       another program printed.
 * </ul>
 *
 * <h2>Owners</h2>
 *
 * <p>Each decision has one owner, which every command asks.
 *
 * <ul>
 *   <li>{@code HeldChoices}: which of a swap's choices still hold.
 *   <li>{@code Launches}: what is launched for an entry.
 *   <li>{@code Transport}: whether a launch needs a bridge.
 *   <li>{@code Health}: whether a launch works.
 *   <li>{@code Builder}: whether a build is fresh, and how it runs.
 *   <li>{@code Grace}: how long a process has to end by itself.
 *   <li>{@code Git}: how git starts.
 *   <li>{@code Channel}: what a message is, over stdio and HTTP.
 *   <li>{@code Phase}: what the relay does next.
 *   <li>{@code SwapPlanner}, {@code RevertPlanner} and {@code DurableTransaction}: what is written
 *       to a config, and in which order.
 * </ul>
 *
 * <h2>Systems</h2>
 *
 * <p>What differs between Linux, Windows and macOS is in {@code Os}, {@code ProgramSearch}, {@code
 * PrivateFiles}, {@code InUse}, {@code ListeningPort}, {@code WindowsCommand}, {@code FileIdentity}
 * and {@code WindowsLaunch}. Code that takes a path apart as text gets that from {@code PathText},
 * which always uses forward slashes. In tests, {@code OtherSystem} runs whole commands on a Windows
 * or macOS file system in memory, which cannot stand in for locks, permissions or durability, and
 * {@code WineTest} runs the release under Wine.
 */
package dev.mcpswap;
