/**
 * Talks MCP to a server, over stdio or Streamable HTTP, to learn whether it starts and what it
 * offers. Uses {@code model}, {@code splice} and {@code host}. Never calls a tool.
 */
@NullMarked
package dev.mcpswap.probe;

import org.jspecify.annotations.NullMarked;
