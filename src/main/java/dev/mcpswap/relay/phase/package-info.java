/** Decides what the relay does next. Does no I/O, and reads no clock. */
@NullMarked
package dev.mcpswap.relay.phase;

import org.jspecify.annotations.NullMarked;
