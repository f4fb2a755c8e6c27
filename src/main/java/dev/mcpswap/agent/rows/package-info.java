/**
 * The rows of the agents that mcpswap knows, and the only code that names them. Does no I/O.
 *
 * <p>Besides what docs/agents.md lists, the rows leave out the extra config files of {@code
 * pi-mcp-adapter}, servers that only a Claude marketplace file declares, the patterns in Codex's
 * {@code requirements.toml}, Gemini's check of who can write to its system files, a {@code
 * crushrc}, openclaw's {@code $include} and kiro's agent files. qwen's {@code mcp.excluded} and
 * {@code mcp.allowed} follow its source, although {@code qwen mcp list} ignores them. The paths for
 * macOS and Windows come from documentation and source, and cursor's row also from
 * {@code @cursor/sdk} 1.5.3.
 */
@NullMarked
package dev.mcpswap.agent.rows;

import org.jspecify.annotations.NullMarked;
