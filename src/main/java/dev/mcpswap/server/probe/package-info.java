/**
 * Asks a server whether it starts and what it offers. It calls a tool only for {@code mcpswap
 * call}.
 */
@NullMarked
package dev.mcpswap.server.probe;

import org.jspecify.annotations.NullMarked;
