/**
 * Decides whether a checkout has to be built, and builds it once for all who run it. Runs builds,
 * writes its records to the cache folder, and removes what was built from deleted sources.
 */
@NullMarked
package dev.mcpswap.checkout.build;

import org.jspecify.annotations.NullMarked;
