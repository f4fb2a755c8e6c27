/** Which agents, project and server a command is about. Only reads. */
@NullMarked
package dev.mcpswap.config.select;

import org.jspecify.annotations.NullMarked;
