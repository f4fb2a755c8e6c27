package dev.mcpswap.core;

import java.time.Duration;

/** A moment by which something has to be over. */
public record Deadline(Duration allowed, long endNanos) {
  public static Deadline after(Duration allowed) {
    return new Deadline(allowed, System.nanoTime() + allowed.toNanos());
  }

  public long remainingMillis() {
    return Math.max(0, (endNanos - System.nanoTime()) / 1_000_000);
  }

  public boolean hasPassed() {
    return remainingMillis() == 0;
  }

  /** The time that was allowed, for messages. */
  @Override
  public String toString() {
    return seconds(allowed);
  }

  /** Such as "3 days ago". */
  public static String ago(Duration age) {
    long count =
        age.toDays() > 0 ? age.toDays() : age.toHours() > 0 ? age.toHours() : age.toMinutes();
    String unit = age.toDays() > 0 ? " day" : age.toHours() > 0 ? " hour" : " minute";
    return count < 1 ? "less than a minute ago" : count + unit + (count == 1 ? " ago" : "s ago");
  }

  /** A duration in seconds, to a tenth. */
  public static String seconds(Duration duration) {
    long tenths = Math.max(1, (duration.toMillis() + 50) / 100);
    return tenths / 10 + (tenths % 10 == 0 ? "" : "." + tenths % 10) + " s";
  }
}
