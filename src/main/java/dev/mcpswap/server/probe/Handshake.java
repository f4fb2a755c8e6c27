package dev.mcpswap.server.probe;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a server says of itself when a conversation opens.
 *
 * @param revisions the protocol revisions that this handshake showed it to speak
 * @param modern whether it took {@code server/discover}
 * @param addsTools whether it says that its tools can change while it runs
 */
public record Handshake(
    String name,
    String version,
    List<String> revisions,
    boolean modern,
    Set<String> capabilities,
    boolean addsTools,
    String instructions) {

  public static final String UNDECLARED_TOOLS =
      "the server has tools but does not declare that, so agents may never ask for them";

  private static final String KNOWN_REVISIONS =
      "2024-10-07|2024-11-05|2025-03-26|2025-06-18|" + Connection.LEGACY + "|" + Connection.MODERN;
  private static final String UNNAMED = "an unnamed server";

  /** What a strict agent could refuse in this handshake. */
  public Optional<String> flaw() {
    if (revisions.stream().noneMatch(revision -> revision.matches(KNOWN_REVISIONS))) {
      return Optional.of("names no known protocol revision");
    }
    return Optional.of("has no serverInfo").filter(any -> !modern && name.equals(UNNAMED));
  }

  static Handshake legacy(Value result) {
    List<String> revisions = result.get("protocolVersion").string().stream().toList();
    return of(result, result.get("serverInfo"), revisions, false);
  }

  static Handshake modern(Value result) {
    Value info = result.get("_meta").get("io.modelcontextprotocol/serverInfo");
    return of(result, info, result.get("supportedVersions").stringItems(), true);
  }

  private static Handshake of(Value result, Value info, List<String> revisions, boolean modern) {
    Set<String> capabilities = new HashSet<>(result.get("capabilities").members().keySet());
    capabilities.removeIf(name -> !(result.get("capabilities").get(name) instanceof Value.Table));
    String name = info.get("name").string().orElse(UNNAMED);
    String version = info.get("version").string().orElse("");
    String instructions = result.get("instructions").string().orElse("");
    return new Handshake(
        name,
        version,
        revisions,
        modern,
        capabilities,
        result.at(KeyPath.of("capabilities", "tools", "listChanged")).is(true),
        instructions);
  }
}
