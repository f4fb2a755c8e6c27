/**
 * A scripted model for a real agent to talk to, in the four APIs that agents use. It listens on
 * loopback, and touches no file and no other host.
 */
@NullMarked
package dev.mcpswap.model;

import org.jspecify.annotations.NullMarked;
