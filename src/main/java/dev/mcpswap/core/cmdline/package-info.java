/** Takes an existing entry's command line apart. Does no I/O. */
@NullMarked
package dev.mcpswap.core.cmdline;

import org.jspecify.annotations.NullMarked;
