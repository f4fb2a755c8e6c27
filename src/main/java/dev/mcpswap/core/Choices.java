package dev.mcpswap.core;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the user wants a checkout's code to be run. A swap's choices hold for later commands until an
 * option replaces them or the swap is reverted.
 *
 * @param entry the entry point that {@code --entry} names
 * @param command the whole launch that {@code --command} gives, with its paths in the user's own
 *     checkout; empty without one
 * @param javaHome the JDK that builds and runs a Java project, if JAVA_HOME named one
 */
public record Choices(@Nullable String entry, List<String> command, @Nullable Path javaHome) {
  public static final Choices NONE = new Choices(null, List.of(), null);

  public Choices withCommand(List<String> words) {
    return new Choices(entry, words, javaHome);
  }

  // Written out for the reason that KeyPath gives.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Choices that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  private List<?> parts() {
    return Arrays.asList(entry, command, javaHome);
  }
}
