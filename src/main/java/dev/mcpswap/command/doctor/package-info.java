/** Doctor's checks. They write nothing, and start servers only when asked to connect. */
@NullMarked
package dev.mcpswap.command.doctor;

import org.jspecify.annotations.NullMarked;
