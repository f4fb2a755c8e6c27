/** Finds and reads the files that an agent's row names, and those of its plugins. */
@NullMarked
package dev.mcpswap.config.layers.settings;

import org.jspecify.annotations.NullMarked;
