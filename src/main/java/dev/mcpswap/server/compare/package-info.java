/**
 * Says how two servers' offerings differ, and which of that breaks a caller. Touches nothing, and
 * takes time in proportion to what it is given.
 */
@NullMarked
package dev.mcpswap.server.compare;

import org.jspecify.annotations.NullMarked;
