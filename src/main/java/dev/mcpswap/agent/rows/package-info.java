/** The rows of the agents that mcpswap knows, and the only code that names them. Does no I/O. */
@NullMarked
package dev.mcpswap.agent.rows;

import org.jspecify.annotations.NullMarked;
