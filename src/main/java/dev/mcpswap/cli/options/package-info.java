/** Declares and reads the options that commands share. Prints nothing. */
@NullMarked
package dev.mcpswap.cli.options;

import org.jspecify.annotations.NullMarked;
