/**
 * What is known of each agent, as data: where its config is, how an entry looks, how a server is
 * started and what else decides whether it runs. Does no I/O. No code outside this package branches
 * on an agent's name.
 */
@NullMarked
package dev.mcpswap.agent;

import org.jspecify.annotations.NullMarked;
