/**
 * How an agent would start an entry. Reads its settings, and runs the commands that it would run to
 * fill in a value.
 */
@NullMarked
package dev.mcpswap.launch.start;

import org.jspecify.annotations.NullMarked;
