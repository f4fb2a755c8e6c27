/**
 * Streamable HTTP, for the probe and the relay alike. Contacts only the URL that it is given, where
 * that redirects to, and ports that a server which mcpswap has started listens on.
 *
 * <p>A POST is sent again only if it cannot have run: the connection was refused, or the server has
 * rejected its session or its headers.
 */
@NullMarked
package dev.mcpswap.server.http;

import org.jspecify.annotations.NullMarked;
