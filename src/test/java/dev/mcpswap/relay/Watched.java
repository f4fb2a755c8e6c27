package dev.mcpswap.relay;

import static dev.mcpswap.testing.Sandbox.GEMINI;
import static dev.mcpswap.testing.Sandbox.await;
import static dev.mcpswap.testing.Sandbox.io;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.testing.Launcher;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandbox;
import dev.mcpswap.testing.Sandboxed;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A git checkout whose build copies a shell server, and a Gemini entry that is swapped to it. */
abstract class Watched extends Sandboxed {
  static final String TOKEN = "hunter2-hunter2";
  static final String LIST_CHANGED = "notifications/tools/list_changed";

  /** The server's tools answer with {@code $ANSWER}; a test adds to its {@code case} what else. */
  private static final String TOOLS =
      """
      say() { reply "\\"result\\":{\\"content\\":[{\\"type\\":\\"text\\",\\"text\\":\\"$1\\"}]}"; }
      echo $$ >"ROOT/server.pid"
      read() { command read "$@" && printf '%s\\n' "$line" >>"ROOT/seen"; }
      other() { case $line in
        CASES
        *'"name":"hang"'*) ;;
        *'"name":"crash"'*) echo "dying with $TOKEN" >&2; exit 3 ;;
        *'"name":"args"'*) say "$ARGS $TOKEN $WRAPPED" ;;
        *tools/call*) say "$ANSWER" ;;
        *setLevel* | *subscribe*) reply '"result":{}' ;;
        *) reply "$UNKNOWN" ;;
      esac; }
      ARGS=$*
      """;

  private final List<TestAgent> agents = new ArrayList<>();
  String launcher;
  String cases = "";

  @BeforeEach
  void makeCheckout() {
    launcher = Launcher.path();
    box.env.put("JAVA_HOME", System.getProperty("java.home"));
    box.git(box.repo, "init -q");
    box.inRepo(".gitignore", "made/\n");
    box.inRepo(
        ".mcpswap.toml",
        "server = 'demo'\nbuild = ['compile']\ncommand = ['/bin/sh', '{repo}/made/server']\n");
    compiler("");
    answer("one");
    box.write(
        GEMINI,
        "{'mcpServers':{'demo':{'command':'npx','args':['demo-mcp','--own'],'env':{'TOKEN':'"
            + TOKEN
            + "'}}}}");
  }

  @AfterEach
  void hangUp() {
    agents.forEach(TestAgent::close);
  }

  /** The build, which only the swap's PATH leads to. It runs {@code more} once it has copied. */
  void compiler(String more) {
    box.program(
        "compile",
        String.join(
            "\n",
            "echo >>'" + box.root + "/builds'; echo $$ >'" + box.root + "/build.pid'",
            "if grep BROKEN source.sh >&2; then exit 1; fi",
            "mkdir -p made; cp source.sh made/new; mv made/new made/server",
            more));
  }

  /** Makes every build stop after it has copied, until {@link #letBuildsEnd}. */
  void holdBuilds() {
    compiler("touch ../copied; until [ -e ../go ]; do sleep 0.02; done");
  }

  void awaitHeldBuild() {
    await("the build", () -> Files.exists(box.root.resolve("copied")));
  }

  void letBuildsEnd() {
    box.write(box.root.resolve("go"), "");
  }

  void answer(String text) {
    source("ANSWER=" + text);
  }

  /** Saves the server as an editor does, so that nobody sees half of it. */
  void source(String prelude) {
    String text = TOOLS.replace("CASES", cases).replace("ROOT", box.root.toString());
    Path draft = box.write(box.root.resolve("draft"), text + prelude + "\n" + Sandbox.serverLoop());
    io(() -> Files.move(draft, box.repo.resolve("source.sh"), StandardCopyOption.ATOMIC_MOVE));
  }

  Run mcpswap(String line) {
    return box.exec(Regex.of(" +").split(launcher + " " + line));
  }

  Run swap(String options) {
    return box.run("use-local --watch --no-preflight --cli gemini " + options).ok();
  }

  Value entry() {
    return box.at(GEMINI, "mcpServers", "demo");
  }

  TestAgent start() {
    TestAgent agent = new TestAgent(entry(), "/usr/bin:/bin");
    agents.add(agent);
    return agent;
  }

  TestAgent connect() {
    return start().reading().opened();
  }

  TestAgent swapAndConnect() {
    swap("");
    return connect();
  }

  long builds() {
    return FileContents.readOrEmpty(box.root.resolve("builds")).length();
  }

  /** The lines that all servers have read. */
  List<String> seen() {
    return FileContents.readOrEmpty(box.root.resolve("seen")).lines().toList();
  }

  void awaitSeen(String text) {
    await(text, () -> seen().stream().anyMatch(line -> line.contains(text)));
  }
}
