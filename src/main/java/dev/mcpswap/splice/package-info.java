/**
 * Text in, text out: reads and edits JSON, JSONC, JSON5, TOML and YAML so that only the edited
 * bytes change. Does no I/O.
 *
 * <p>An edit uses the file's own indentation and line endings. The new text is parsed and compared
 * with what was intended before anybody saves it; {@code GeneratedDocumentsTest} tries that on
 * random layouts. No comment is lost: one inside a replaced array moves to its start, and one
 * beside a removed TOML key or a replaced YAML item moves to a line of its own.
 *
 * <p>{@code TomlOutline} and {@code TomlSections} use tomlj's internals, so check those two when
 * you upgrade it. tomlj needs about a hundred times a text's size in memory, which is why {@code
 * TomlValues} gives it a few sections at a time.
 */
@NullMarked
package dev.mcpswap.splice;

import org.jspecify.annotations.NullMarked;
