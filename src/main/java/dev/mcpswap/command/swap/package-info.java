/**
 * The workflows that write configs: a swap and a revert. Each takes a request and returns a report,
 * and knows nothing of terminals or options.
 */
@NullMarked
package dev.mcpswap.command.swap;

import org.jspecify.annotations.NullMarked;
