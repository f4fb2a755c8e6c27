package dev.mcpswap.core.secrets;

import dev.mcpswap.core.Regex;

/** Hides the body of a private key in a stream that is read line by line. One for each stream. */
public final class PrivateKeyLines {
  static final String BEGIN = "-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,10}-----";
  static final String BODY = "[A-Za-z\\d+/]{40}";
  private static final String END = "-----END ";

  /** What an encrypted key has before its body. */
  private static final String HEADER = "\\W*+|.*(?:Proc-Type|DEK-Info|Version|Comment): .*";

  private enum Place {
    OUTSIDE,
    HEAD,
    BODY
  }

  private Place place = Place.OUTSIDE;

  /** The next line, as it may be shown. A mere mention of a key's first line hides nothing. */
  public String mask(String line) {
    Place before = place;
    int end = line.lastIndexOf(END);
    if (Regex.of(BEGIN).matcher(line).find(Math.max(0, end))) {
      place = Place.HEAD;
      return line;
    }
    if (before == Place.OUTSIDE || (end < 0 && Regex.matches(line, HEADER))) {
      return line;
    }
    boolean isFull = end < 0 && Regex.contains(line, BODY);
    place = isFull ? Place.BODY : Place.OUTSIDE;
    if (end >= 0) {
      return (end == 0 ? "" : Redactor.MASK) + line.substring(end);
    }
    // The last line of a body is shorter than the others.
    return isFull || before == Place.BODY ? Redactor.MASK : line;
  }
}
