/**
 * The workflows that start a source only to ask it something: {@code tools}, {@code call} and
 * {@code diff}. They build, and write no config.
 */
@NullMarked
package dev.mcpswap.command.inspect;

import org.jspecify.annotations.NullMarked;
