/** Atomic writes and locks. Only the store uses them to change a file. */
@NullMarked
package dev.mcpswap.config.store.disk;

import org.jspecify.annotations.NullMarked;
