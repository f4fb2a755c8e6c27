/**
 * Decides whether a launch works. Starts servers only when asked to, and writes only in a temporary
 * folder.
 */
@NullMarked
package dev.mcpswap.launch.health;

import org.jspecify.annotations.NullMarked;
