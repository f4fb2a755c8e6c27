/** Immutable values that every other package shares. Touches nothing outside itself. */
@NullMarked
package dev.mcpswap.model;

import org.jspecify.annotations.NullMarked;
