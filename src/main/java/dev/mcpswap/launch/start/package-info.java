/**
 * How an agent would start an entry, and what it makes of the answer. Reads settings and starts
 * servers; writes only in a temporary folder.
 */
@NullMarked
package dev.mcpswap.launch.start;

import org.jspecify.annotations.NullMarked;
