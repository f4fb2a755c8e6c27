/**
 * Tells whether a checkout's sources have changed, and builds it once for all who run it. Runs git
 * and builds. Writes only to the cache folder, and deletes the bytecode of edited Python files.
 */
@NullMarked
package dev.mcpswap.checkout.build;

import org.jspecify.annotations.NullMarked;
