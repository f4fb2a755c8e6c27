/** What a swap leaves for the relays of a watched entry. Only reads. */
@NullMarked
package dev.mcpswap.checkout.watch;

import org.jspecify.annotations.NullMarked;
