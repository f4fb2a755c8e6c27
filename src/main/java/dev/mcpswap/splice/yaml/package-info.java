/** Reads YAML with snakeyaml-engine, and edits its maps in place. Does no I/O. */
@NullMarked
package dev.mcpswap.splice.yaml;

import org.jspecify.annotations.NullMarked;
