/** Where mcpswap itself is installed, and how an agent starts it from there. Writes nothing. */
@NullMarked
package dev.mcpswap.host.install;

import org.jspecify.annotations.NullMarked;
