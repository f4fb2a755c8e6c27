/**
 * A server's checkout: its names, its settings, and how it is built and launched. Writes only
 * through the builds that it runs.
 */
@NullMarked
package dev.mcpswap.checkout.project;

import org.jspecify.annotations.NullMarked;
