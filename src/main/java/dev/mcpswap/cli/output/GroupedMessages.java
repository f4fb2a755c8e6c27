package dev.mcpswap.cli.output;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Sentences about agents, with each said once for all the agents that it applies to. */
public final class GroupedMessages {
  private final Map<String, Set<String>> clisByText = new LinkedHashMap<>();

  public void add(String cli, String text) {
    clisByText.computeIfAbsent(text, any -> new LinkedHashSet<>()).add(cli);
  }

  int size() {
    return clisByText.size();
  }

  /** Hands out the agents, joined by commas, and the text. */
  public void forEach(BiConsumer<String, String> action) {
    clisByText.forEach((text, clis) -> action.accept(String.join(", ", clis), text));
  }
}
