/** Reads a tool's JSON Schemas. Touches nothing, and follows no reference to another document. */
@NullMarked
package dev.mcpswap.server.schema;

import org.jspecify.annotations.NullMarked;
