/**
 * Masks secrets in entries, and scrubs them from what other programs print. Uses {@code model}, and
 * does no I/O.
 */
@NullMarked
package dev.mcpswap.core.secrets;

import org.jspecify.annotations.NullMarked;
