/**
 * Says how two servers' offerings differ, and which of that breaks a caller. Touches nothing, and
 * takes time in proportion to what it is given.
 *
 * <p>docs/review.md says what counts as breaking. An integer's first bound of 2^53 - 1 does not:
 * zod 4 writes it for every integer, and a server in JavaScript could not hold a greater one
 * before.
 */
@NullMarked
package dev.mcpswap.server.compare;

import org.jspecify.annotations.NullMarked;
