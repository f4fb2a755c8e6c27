/** What is recorded of one config and its swaps, as values. Does no I/O. */
@NullMarked
package dev.mcpswap.config.ledger;

import org.jspecify.annotations.NullMarked;
