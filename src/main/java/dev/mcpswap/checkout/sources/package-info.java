/**
 * Lists a checkout's sources, and tells which have changed. Asks git and the package manager, and
 * writes only to the cache folder.
 */
@NullMarked
package dev.mcpswap.checkout.sources;

import org.jspecify.annotations.NullMarked;
