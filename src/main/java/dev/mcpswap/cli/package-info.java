/**
 * The commands: their options, their wiring, what they print and their exit status. May use every
 * other package.
 */
@NullMarked
package dev.mcpswap.cli;

import org.jspecify.annotations.NullMarked;
