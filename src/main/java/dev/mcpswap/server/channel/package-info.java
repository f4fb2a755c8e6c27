/**
 * Speaks MCP to a server, over stdio or Streamable HTTP. Starts or contacts only the endpoint that
 * it is given.
 */
@NullMarked
package dev.mcpswap.server.channel;

import org.jspecify.annotations.NullMarked;
