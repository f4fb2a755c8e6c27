/**
 * A server's checkout: its names, its settings, and how it is built and launched. Runs nothing, and
 * writes only to restore a link that an install has replaced.
 */
@NullMarked
package dev.mcpswap.checkout.project;

import org.jspecify.annotations.NullMarked;
