/** The messages of MCP, and how they are cut from a stream. Does no I/O of its own. */
@NullMarked
package dev.mcpswap.server.message;

import org.jspecify.annotations.NullMarked;
