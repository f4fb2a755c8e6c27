/** The agents that a user describes in {@code clients.toml}. Reads that file, and no other. */
@NullMarked
package dev.mcpswap.config.rows;

import org.jspecify.annotations.NullMarked;
