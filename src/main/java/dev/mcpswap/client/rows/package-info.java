/** The clients that a user describes in {@code clients.toml}. Reads that file, and no other. */
@NullMarked
package dev.mcpswap.client.rows;

import org.jspecify.annotations.NullMarked;
