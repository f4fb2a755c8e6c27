/**
 * The parts of a {@code Dialect}: where an entry keeps its launch, and how that is spelled. Does no
 * I/O.
 */
@NullMarked
package dev.mcpswap.agent.entry;

import org.jspecify.annotations.NullMarked;
