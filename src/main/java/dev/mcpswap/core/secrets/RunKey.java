package dev.mcpswap.core.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.UUID;

/** What a port on loopback asks for, since every user of the machine can connect to one. */
public record RunKey(String text) {
  public static final String LOOPBACK = "127.0.0.1";

  public static RunKey random() {
    return new RunKey(UUID.randomUUID().toString());
  }

  public boolean is(String given) {
    return MessageDigest.isEqual(text.getBytes(UTF_8), given.getBytes(UTF_8));
  }
}
