/** Masks secrets in entries, and scrubs them from what other programs print. Does no I/O. */
@NullMarked
package dev.mcpswap.core.secrets;

import org.jspecify.annotations.NullMarked;
