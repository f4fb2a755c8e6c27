/**
 * Text in, text out: reads and edits JSON, JSONC, JSON5, TOML and YAML so that only the edited
 * bytes change. Does no I/O.
 */
@NullMarked
package dev.mcpswap.splice;

import org.jspecify.annotations.NullMarked;
