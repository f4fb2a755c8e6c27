/**
 * Every decision about a swap, a revert or a swap's status. Pure: no I/O and no clock. {@link
 * dev.mcpswap.config} numbers the rules.
 */
@NullMarked
package dev.mcpswap.config.plan;

import org.jspecify.annotations.NullMarked;
