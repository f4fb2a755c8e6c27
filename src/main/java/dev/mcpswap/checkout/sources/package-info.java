/** Lists a checkout's sources, and tells which have changed. Runs git, and writes nothing. */
@NullMarked
package dev.mcpswap.checkout.sources;

import org.jspecify.annotations.NullMarked;
