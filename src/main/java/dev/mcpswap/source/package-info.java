/**
 * From a checkout or a pull request to a command line, with one class for each ecosystem. Uses
 * {@code model}, {@code splice} and {@code host}. Runs builds and git, and writes only to the cache
 * and, through its build, to the checkout.
 */
@NullMarked
package dev.mcpswap.source;

import org.jspecify.annotations.NullMarked;
