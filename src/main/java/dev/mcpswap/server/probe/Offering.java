package dev.mcpswap.server.probe;

/** A kind of thing that a server lists. */
public enum Offering {
  TOOLS("tools", "tools/list", "tools", "name"),
  PROMPTS("prompts", "prompts/list", "prompts", "name"),
  RESOURCES("resources", "resources/list", "resources", "uri"),
  RESOURCE_TEMPLATES("resources", "resources/templates/list", "resourceTemplates", "uriTemplate");

  private final String capability;
  final String method;
  private final String identity;
  private final String key;

  Offering(String capability, String method, String key, String identity) {
    this.capability = capability;
    this.method = method;
    this.key = key;
    this.identity = identity;
  }

  /** Whether a server with this handshake says that it has such a list. */
  public boolean isDeclaredIn(Handshake handshake) {
    return handshake.capabilities().contains(capability);
  }

  /** The field that names an item. */
  public String identity() {
    return identity;
  }

  /** The key of the list, in the protocol and in mcpswap's own JSON. */
  public String key() {
    return key;
  }
}
