/**
 * An agent as it stands on this machine: which of its entries counts. Reads configs and asks git
 * about them; writes nothing and builds nothing.
 */
@NullMarked
package dev.mcpswap.config.layers;

import org.jspecify.annotations.NullMarked;
