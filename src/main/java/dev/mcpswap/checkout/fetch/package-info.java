/**
 * Finds pull requests, branches, tags and commits with git and gh, and checks them out. It only
 * reads the user's repository, and writes only to the cache and to temporary folders.
 */
@NullMarked
package dev.mcpswap.checkout.fetch;

import org.jspecify.annotations.NullMarked;
