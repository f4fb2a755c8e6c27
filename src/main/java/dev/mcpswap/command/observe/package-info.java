/**
 * Runs real agents against a scripted model, and says how what reached that model differs from what
 * the server sent. Writes only into a scratch folder.
 */
@NullMarked
package dev.mcpswap.command.observe;

import org.jspecify.annotations.NullMarked;
