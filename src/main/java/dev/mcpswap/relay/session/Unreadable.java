package dev.mcpswap.relay.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.server.message.Skimmer;
import java.util.List;
import java.util.Optional;

/** Makes sure that a request is answered although it, or its reply, cannot be read. */
final class Unreadable {
  private Unreadable() {}

  /** What to pass on of a line that a server has printed. */
  static List<Message> fromServer(Message line) {
    if (line.json().isPresent()) {
      boolean isEmpty =
          line.id().isPresent() && line.isOfTheProtocol() && !line.isRequest() && !line.isReply();
      return List.of(
          isEmpty
              ? line.refused(new Problem("the server's reply has neither a result nor an error"))
              : line);
    }
    String text = line.text();
    int start = text.stripLeading().startsWith("{") ? -1 : text.indexOf("{\"");
    Message rest = start < 0 ? line : Message.read(text.substring(start).getBytes(UTF_8));
    if (rest.isReply() && rest.json().get("jsonrpc").isPresent()) {
      // It has printed something without a line end before its reply.
      return List.of(Message.read((text.substring(0, start) + "\n").getBytes(UTF_8)), rest);
    }
    Optional<Problem> flaw = line.unreadableReply();
    Skimmer skimmed = Skimmer.of(flaw.isPresent() ? line.line() : new byte[0]);
    Message outline = skimmed.outline();
    if (flaw.isEmpty() || !outline.id().isPresent() || outline.isRequest()) {
      return List.of(line);
    }
    return List.of(
        skimmed.looksLikeJson()
            ? new Message(line.line(), outline.json().with("result", Value.table()), line.arrived())
            : outline.refused(flaw.get()));
  }

  /**
   * The line with its id and method, if it is a request that mcpswap cannot parse. Its server may
   * well be able to.
   */
  static Message fromAgent(Message line) {
    Skimmer skimmed = Skimmer.of(line.json().isPresent() ? new byte[0] : line.line());
    return skimmed.outline().isRequest()
        ? new Message(line.line(), skimmed.outline().json(), line.arrived())
        : line;
  }
}
