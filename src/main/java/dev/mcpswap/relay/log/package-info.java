/** What relays record, and reading it again. Writes only to the folder of logs. */
@NullMarked
package dev.mcpswap.relay.log;

import org.jspecify.annotations.NullMarked;
