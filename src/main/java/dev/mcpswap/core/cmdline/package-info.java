/** Takes an existing entry's command line apart. Uses {@code model}, and does no I/O. */
@NullMarked
package dev.mcpswap.core.cmdline;

import org.jspecify.annotations.NullMarked;
