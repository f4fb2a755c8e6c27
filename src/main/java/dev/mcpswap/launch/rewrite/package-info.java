/**
 * Turns the launch that an entry had into one that runs the new code, and changes as little as it
 * can. Only reads.
 */
@NullMarked
package dev.mcpswap.launch.rewrite;

import org.jspecify.annotations.NullMarked;
