/**
 * The workflows that build or write: a swap, a revert and a comparison. Each takes a request and
 * returns a report, and knows nothing of terminals or options.
 */
@NullMarked
package dev.mcpswap.command.swap;

import org.jspecify.annotations.NullMarked;
