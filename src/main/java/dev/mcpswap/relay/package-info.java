/**
 * Stands between an agent and a watched server, on standard input and output, and restarts the
 * server when its code has changed. Reads the state file, and writes no config.
 *
 * <p>One watched call takes these steps:
 *
 * <ol>
 *   <li>During the swap, {@code RelayedSwap} wrote a {@code RelayCall} into the entry, and a {@code
 *       WatchPlan} into the state file.
 *   <li>{@code Relay} reads the agent's messages into the {@code Inbox}, and one thread takes them
 *       in order.
 *   <li>{@code Reloader} asks {@code SwapFollower} for a newer plan, and {@code WatchedCode} for
 *       changed files. It gives each {@code Event} to the {@code Phase}, and carries out the {@code
 *       Action}s that come back. {@code PhaseTest} has the table of all moves.
 *   <li>After an edit, {@code RelayBuilds} builds, unless another relay has just built the same
 *       files. {@code Servers} starts a new {@code ServerRun} and lets the old one finish, and
 *       {@code SessionRestore} repeats the agent's handshake to it.
 *   <li>{@code Conversation} sends the request, passes the reply back, and gives both to the {@code
 *       RelayLog}.
 * </ol>
 *
 * <p>A launch that begins with a {@code Bridge} is served in the same way, over another {@code
 * Channel}. For a server that the user runs, the {@code Code} is a {@code RunningServer}, which
 * never changes. An entry with a bridge and no plan gets a {@code PlainBridge}.
 *
 * <p>A call is never sent twice, because it may already have had an effect. The relay outlives its
 * servers, because several agents never restart one that has exited. {@code UntidyDayTest} checks
 * that each call is answered once, and never by old code.
 *
 * <p>Messages pass byte for byte, with three exceptions. The reply to the handshake always says
 * that the server has tools and announces changes to its lists. The requests of a restarted server
 * get new ids. And the relay acknowledges {@code subscriptions/listen} itself, to keep it open
 * across restarts.
 */
@NullMarked
package dev.mcpswap.relay;

import org.jspecify.annotations.NullMarked;
