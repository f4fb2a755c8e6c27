package dev.mcpswap.splice;

import java.util.Arrays;
import java.util.List;

/** How many bytes or items two sequences have in common at their start, and then at their end. */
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

  public static <T> SharedEnds of(List<T> one, List<T> other) {
    int shorter = Math.min(one.size(), other.size());
    int head = 0;
    while (head < shorter && one.get(head).equals(other.get(head))) {
      head++;
    }
    int tail = 0;
    while (tail < shorter - head
        && one.get(one.size() - 1 - tail).equals(other.get(other.size() - 1 - tail))) {
      tail++;
    }
    return new SharedEnds(head, tail);
  }
}
