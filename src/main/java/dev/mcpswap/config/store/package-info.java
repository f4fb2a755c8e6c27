/**
 * The lock, the state file, backups and durable writes: the only writer of configs and of state.
 */
@NullMarked
package dev.mcpswap.config.store;

import org.jspecify.annotations.NullMarked;
