/** Starts git, and finds the roots of repositories. Nothing else starts git. */
@NullMarked
package dev.mcpswap.host.git;

import org.jspecify.annotations.NullMarked;
