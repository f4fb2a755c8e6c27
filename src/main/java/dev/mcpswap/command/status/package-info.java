/** Collects what each agent will run. Only reads. */
@NullMarked
package dev.mcpswap.command.status;

import org.jspecify.annotations.NullMarked;
