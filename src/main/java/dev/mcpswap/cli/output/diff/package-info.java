/** Words what {@code diff} has found, for a terminal, a comment or a script. It only prints. */
@NullMarked
package dev.mcpswap.cli.output.diff;

import org.jspecify.annotations.NullMarked;
