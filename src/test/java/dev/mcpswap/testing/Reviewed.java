package dev.mcpswap.testing;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static dev.mcpswap.testing.Sandbox.json;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** A test whose checkout is a server that has to be built, on the branch main of a remote. */
public abstract class Reviewed extends Sandboxed {
  protected String first;

  @BeforeEach
  void publishTheFirstVersion() {
    box.program("gh", "echo \"$*\" >>\"$0.starts\"; echo '{\"isCrossRepository\":false}'");
    box.inRepo(
        ".mcpswap.toml",
        "server = 'demo'\nbuild = 'cp source.sh built.sh'\ncommand = ['sh', '{repo}/built.sh']");
    box.git(box.origin(), "symbolic-ref HEAD refs/heads/main");
    box.git(box.repo, "checkout -q -b main");
    offer("read");
    first = box.publish("refs/heads/main");
  }

  /** Writes a server with these tools, which notes its arguments and its DB at each start. */
  protected void offer(String... tools) {
    String list =
        Stream.of(tools)
            .map(name -> "{'name':'" + name + "','inputSchema':{'type':'object'}}")
            .collect(Collectors.joining(","));
    box.inRepo(
        "source.sh",
        "echo \"$* ${DB-}\" >>%s/server.starts\nTOOLS='%s'\n%s"
            .formatted(box.root, json("'result':{'tools':[" + list + "]}"), Sandbox.serverLoop()));
  }

  /** Publishes, at {@code ref}, one commit on top of the first, and returns to main. */
  protected String branch(String ref, String... tools) {
    box.git(box.repo, "checkout -q --detach", first);
    offer(tools);
    String commit = box.publish(ref);
    box.git(box.repo, "checkout -q main");
    return commit;
  }

  /** Moves to a new clone, which has only what its options let it fetch. */
  protected void cloneWith(String options) {
    Path clone = box.root.resolve("clone");
    box.git(box.origin(), "config uploadpack.allowFilter true");
    box.git(box.root, "clone -q " + options, "file://" + box.origin(), clone.toString());
    box.cwd = clone;
  }

  /** The checkout that codex runs. */
  protected Path running() {
    return Path.of(box.at(CODEX, "mcp_servers", "demo", "args").stringItems().get(0)).getParent();
  }
}
