package dev.mcpswap.server.compare;

import dev.mcpswap.core.Value;

/**
 * One place at which two answers to the same call differ.
 *
 * @param path such as {@code content[0].text.items[2].name}
 * @param outline the same without positions, and without keys that are data
 * @param before absent if the candidate has added it, as {@code after} is if it has removed it
 */
public record AnswerChange(String path, String outline, Value before, Value after) {}
