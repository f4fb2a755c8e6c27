/**
 * One class for each way of building a server. They read manifests and say what to run; they run
 * nothing.
 */
@NullMarked
package dev.mcpswap.checkout.project.ecosystem;

import org.jspecify.annotations.NullMarked;
