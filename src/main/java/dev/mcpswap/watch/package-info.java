/**
 * Tells whether a checkout's sources have changed, and builds it once for all who run it. Runs git
 * and builds; writes only to the cache folder.
 */
@NullMarked
package dev.mcpswap.watch;

import org.jspecify.annotations.NullMarked;
