/**
 * The machine as mcpswap finds it: the environment, PATH, files to read and bounded child
 * processes. Uses {@code model}. Writes nothing but scratch folders.
 */
@NullMarked
package dev.mcpswap.host;

import org.jspecify.annotations.NullMarked;
