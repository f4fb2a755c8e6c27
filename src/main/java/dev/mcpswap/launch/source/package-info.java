/**
 * The code that a swap runs: a working tree, a pull request, a ref or a given command. Fetches and
 * builds; writes no config.
 */
@NullMarked
package dev.mcpswap.launch.source;

import org.jspecify.annotations.NullMarked;
