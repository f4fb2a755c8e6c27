/**
 * How a JavaScript or TypeScript package is installed, built and started. Only reads, and runs none
 * of the project's code.
 */
@NullMarked
package dev.mcpswap.checkout.project.ecosystem.node;

import org.jspecify.annotations.NullMarked;
