package dev.mcpswap.core.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.UUID;

/** What a port on loopback asks for, since every user of the machine can connect to one. */
public record RunKey(String text) {
  public static final String LOOPBACK = "127.0.0.1";

  /** A port of {@link #LOOPBACK}; with 0, any that is free. */
  @SuppressWarnings("AddressSelection") // It is an address already, and no name is looked up.
  public static InetSocketAddress at(int port) {
    return new InetSocketAddress(LOOPBACK, port);
  }

  public static RunKey random() {
    return new RunKey(UUID.randomUUID().toString());
  }

  public boolean is(String given) {
    return MessageDigest.isEqual(text.getBytes(UTF_8), given.getBytes(UTF_8));
  }
}
