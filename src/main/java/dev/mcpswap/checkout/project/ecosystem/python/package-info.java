/**
 * Python projects: what they declare, which environment runs them, and how that is made to run the
 * checkout. It reads files and starts nothing.
 */
@NullMarked
package dev.mcpswap.checkout.project.ecosystem.python;

import org.jspecify.annotations.NullMarked;
