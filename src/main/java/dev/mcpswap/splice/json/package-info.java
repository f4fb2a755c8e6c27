/** Reads and edits JSON, JSONC and JSON5 text. Only this package uses Jackson. Does no I/O. */
@NullMarked
package dev.mcpswap.splice.json;

import org.jspecify.annotations.NullMarked;
