/**
 * Asks a server whether it starts and what it offers. It calls a tool only for {@code mcpswap
 * call}.
 *
 * <p>Up to revision 2025-11-25 of MCP, the older generation, a connection begins with {@code
 * initialize}. From 2026-07-28 on it begins with {@code server/discover}. The preflight sends
 * {@code initialize} first. The specification has them the other way round, but some older servers
 * exit when they get {@code server/discover}.
 */
@NullMarked
package dev.mcpswap.server.probe;

import org.jspecify.annotations.NullMarked;
