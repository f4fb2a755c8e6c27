/**
 * Serves a server to an agent through a port on loopback, and records what passes. The agent so
 * learns nothing of the server's launch. Starts or contacts only the endpoint that it is given.
 */
@NullMarked
package dev.mcpswap.server.tap;

import org.jspecify.annotations.NullMarked;
