/**
 * Keeps the agent's connection alive across the runs of its server. Writes only to those two and
 * the log.
 */
@NullMarked
package dev.mcpswap.relay.session;

import org.jspecify.annotations.NullMarked;
