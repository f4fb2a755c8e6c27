/**
 * What each CLI will really run, and doctor's checks. Uses every package but {@code cli}, and
 * writes nothing.
 */
@NullMarked
package dev.mcpswap.inspect;

import org.jspecify.annotations.NullMarked;
