/** Immutable values that every other package shares. Touches nothing outside itself. */
@NullMarked
package dev.mcpswap.core;

import org.jspecify.annotations.NullMarked;
