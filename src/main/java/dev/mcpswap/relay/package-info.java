/**
 * Stands between an agent and a watched server, on standard input and output, and restarts the
 * server when its code has changed. Reads the state file, and writes no config.
 */
@NullMarked
package dev.mcpswap.relay;

import org.jspecify.annotations.NullMarked;
