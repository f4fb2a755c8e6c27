package dev.mcpswap.splice;

import java.util.Arrays;

/** How many bytes two texts have in common at their start, and then at their end. */
public record SharedEnds(int head, int tail) {
  public static SharedEnds of(byte[] one, byte[] other) {
    int shorter = Math.min(one.length, other.length);
    int mismatch = Arrays.mismatch(one, other);
    int head = mismatch < 0 ? shorter : mismatch;
    int tail = 0;
    while (tail < shorter - head && one[one.length - 1 - tail] == other[other.length - 1 - tail]) {
      tail++;
    }
    return new SharedEnds(head, tail);
  }
}
