/** Decides what an entry launches, and with what. Has the code built, and writes no config. */
@NullMarked
package dev.mcpswap.launch;

import org.jspecify.annotations.NullMarked;
