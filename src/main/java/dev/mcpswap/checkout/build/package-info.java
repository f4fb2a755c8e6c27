/**
 * Decides whether a checkout has to be built, and builds it once for all who run it. Runs builds,
 * and itself writes only to the cache folder.
 */
@NullMarked
package dev.mcpswap.checkout.build;

import org.jspecify.annotations.NullMarked;
