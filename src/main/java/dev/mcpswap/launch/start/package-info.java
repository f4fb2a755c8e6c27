/**
 * How an agent would start an entry. Reads its settings, and runs the commands that it would run to
 * fill in a value.
 *
 * <p>Where an agent's habit is not known, nothing is expanded and every variable is passed on. The
 * result can have more than the agent would give: it does not know the few names that an agent will
 * not take from a file, nor Gemini's settings for allowing or blocking variables, nor that Gemini
 * passes on almost nothing under GitHub Actions.
 */
@NullMarked
package dev.mcpswap.launch.start;

import org.jspecify.annotations.NullMarked;
