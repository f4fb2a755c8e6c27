package dev.mcpswap.relay.session;

import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.RelayCall;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.PrivateFiles;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.splice.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/**
 * The handshake and the lists of the last server that ran well. They are kept in a file, so that
 * any relay can answer with them while no server can run.
 */
public final class LastAnswers {
  private final Session session;
  private final ListCache lists;
  private final KnownSecrets secrets;
  private volatile Path stem;
  private int saved;

  /** Takes the start of its files' paths. */
  public LastAnswers(Path stem, Session session, ListCache lists, KnownSecrets secrets) {
    this.stem = stem;
    this.session = session;
    this.lists = lists;
    this.secrets = secrets;
  }

  public void moveTo(Path other) {
    stem = other;
    saved = 0;
  }

  /**
   * Writes down what the present server has said, if that is new. One that cannot be kept only
   * costs another agent a wait.
   */
  public void save() {
    Optional<Message> opening = session.opening();
    if (opening.isEmpty() || saved == lists.version() + 1) {
      return;
    }
    saved = lists.version() + 1;
    String text =
        Json.compact(
            Value.table().with("opening", session.offered()).with("lists", lists.toValue()));
    Path file = fileOf(opening.get().method());
    try {
      Files.createDirectories(file.resolveSibling(""));
      Path draft =
          Files.createTempFile(
              file.resolveSibling(""), ".answers", "", PrivateFiles.attributes(file));
      Files.writeString(draft, secrets.scrubAnswer(text).equals(text) ? text : "");
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException unwritable) {
      ScratchFolder.deleteTree(file);
    }
  }

  /**
   * Whether there is an answer to the opening of the older protocol, to which every agent falls
   * back.
   */
  public boolean exist() {
    return read(Message.INITIALIZE).isPresent();
  }

  boolean knows(Message opening) {
    return read(opening.method()).isPresent();
  }

  /** The result for {@code opening}. From then on the lists are known too. */
  Optional<Value> resultFor(Message opening) {
    Value all = read(opening.method());
    if (!all.isPresent()) {
      return Optional.empty();
    }
    lists.startFrom(all.get("lists"));
    Value result = all.get("opening");
    // A server speaks the revisions before its own too. They are dates, and so compare as texts.
    Optional<String> asked = opening.params().get("protocolVersion").string();
    String known = result.get("protocolVersion").string().orElse("");
    return Optional.of(
        asked
            .filter(version -> version.compareTo(known) < 0)
            .map(older -> result.with("protocolVersion", older))
            .orElse(result));
  }

  private Value read(String method) {
    return Json.parseOrAbsent(FileContents.readOrEmpty(fileOf(method)));
  }

  private Path fileOf(String method) {
    return stem.resolveSibling(stem.getFileName() + "-" + RelayCall.digest(method));
  }
}
