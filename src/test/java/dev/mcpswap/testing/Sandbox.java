package dev.mcpswap.testing;

import static dev.mcpswap.testing.Sandbox.io;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.agent.rows.BuiltInAgents;
import dev.mcpswap.cli.Main;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.store.disk.Disk;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A throwaway home with its own environment, and a checkout named demo-mcp to stand in. */
public final class Sandbox {
  public static final String CLAUDE = ".claude.json";
  public static final String CODEX = ".codex/config.toml";
  public static final String GEMINI = ".gemini/settings.json";
  public static final String OPENCODE = ".config/opencode/opencode.jsonc";
  public static final String STATE = ".local/state/mcpswap";

  public final Path root;
  public Path home;
  public final Path repo;
  public final Map<String, String> env = new HashMap<>();
  public Path cwd;
  public Disk disk = Disk.REAL;
  public Terminal.Capabilities capabilities =
      new Terminal.Capabilities(false, false, false, false, 80);
  public String typed = "";

  public Sandbox(Path folder) {
    root = io(folder::toRealPath);
    home = io(() -> Files.createDirectories(root.resolve("home")));
    repo = io(() -> Files.createDirectories(root.resolve("demo-mcp")));
    cwd = repo;
    env.put("HOME", home.toString());
    env.put("MCPSWAP_SYSTEM_ROOT", root.toString());
    env.put("PATH", root.resolve("bin") + ":/usr/bin:/bin");
    env.put("TMPDIR", io(() -> Files.createDirectories(root.resolve("tmp"))).toString());
  }

  /** Lets a test use files without declaring their exceptions. */
  public static <T> T io(Callable<T> work) {
    try {
      return work.call();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  /** JSON with single quotes, to keep tests readable. */
  public static String json(String text) {
    return text.replace('\'', '"');
  }

  public static Value value(String text) {
    return Json.parse(json(text));
  }

  /** Writes a file, relative to the home folder; in JSON, single quotes become double ones. */
  public Path write(String path, String text) {
    return write(home.resolve(path), path.contains(".json") ? json(text) : text);
  }

  public Path write(Path file, String text) {
    io(() -> Files.createDirectories(file.getParent()));
    return io(() -> Files.writeString(file, text));
  }

  public void moveHome(Path to) {
    home = io(() -> Files.move(home, to));
    env.put("HOME", home.toString());
  }

  /** Puts a link in the place of whatever is at {@code path}. */
  public void link(String path, Path target) {
    io(() -> Files.createDirectories(home.resolve(path).getParent()));
    io(() -> Files.deleteIfExists(home.resolve(path)));
    io(() -> Files.createSymbolicLink(home.resolve(path), target));
  }

  /** Puts a new file in the place of whatever is at {@code path}, a link too. */
  public void replace(String path, String text) {
    io(() -> Files.deleteIfExists(home.resolve(path)));
    write(home.resolve(path), text);
  }

  public Path inRepo(String path, String text) {
    return write(repo.resolve(path).toString(), text);
  }

  public String read(String path) {
    return io(() -> Files.readString(home.resolve(path)));
  }

  public void edit(String path, String from, String to) {
    assertThat(read(path)).contains(from);
    write(home.resolve(path), read(path).replace(from, to));
  }

  public Value at(String path, String... keys) {
    Format format =
        path.endsWith(".toml") ? Format.TOML : path.endsWith(".yaml") ? Format.YAML : Format.JSON5;
    return Document.parse(format, read(path).getBytes(UTF_8)).at(KeyPath.of(keys));
  }

  /** The file that mcpswap edits for a built-in agent. */
  public Path configOf(String cli) {
    return InstalledAgent.locate(
            BuiltInAgents.registry().named(cli).orElseThrow(), new Host(env, cwd))
        .config();
  }

  /** Gemini runs no server in a folder that is not trusted. */
  public void trustEveryFolderInGemini() {
    env.put("GEMINI_CLI_TRUST_WORKSPACE", "true");
  }

  /** Makes a program that is on PATH. */
  public Path program(String name, String script) {
    Path file = write(root.resolve("bin").resolve(name), "#!/bin/sh\n" + script + "\n");
    assertThat(file.toFile().setExecutable(true, false)).isTrue();
    return file;
  }

  /** Makes a real stdio server; see server.sh for what {@code prelude} can do. */
  public String server(String name, String prelude) {
    return program(name, prelude + "\n" + serverLoop()).toString();
  }

  public static String serverLoop() {
    return new String(
        io(() -> Sandbox.class.getResourceAsStream("server.sh").readAllBytes()), UTF_8);
  }

  /** The arguments of each start of a server. */
  public List<String> starts(String server) {
    return FileContents.readOrEmpty(Path.of(server + ".starts")).lines().toList();
  }

  /** Runs mcpswap in this process. {@code line} is split at spaces; {@code more} is not. */
  public Run run(String line, String... more) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(new ByteArrayInputStream(typed.getBytes(UTF_8)), out, err, capabilities);
    int exit =
        new Main(new Host(env, cwd), BuiltInAgents.registry(), terminal, disk)
            .run(words(line, more));
    Run run = new Run(exit, out.toString(UTF_8), err.toString(UTF_8));
    assertThat(run.err()).doesNotContain("a bug in mcpswap");
    return run;
  }

  /** Swaps to {@code /bin/cat}, unproven. */
  public Run swap(String options, String... more) {
    return run("use-local --no-preflight --command /bin/cat " + options, more);
  }

  /** The command that runs mcpswap as a process of its own. */
  public static List<String> mcpswap(String line, String... more) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xshare:auto"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(words(line, more));
    return command;
  }

  public Running start(List<String> command) {
    return new Running(command, env, cwd, root);
  }

  public Run exec(String... command) {
    return start(List.of(command)).finish();
  }

  public String git(Path folder, String line, String... more) {
    List<String> command = new ArrayList<>(List.of("git", "-C", folder.toString()));
    command.addAll(
        words(
            "-c user.name=t -c user.email=t@example.invalid -c protocol.file.allow=always " + line,
            more));
    return start(command).finish().ok().out().strip();
  }

  /** Gives the checkout a remote {@code origin}, unless it has one, and returns that. */
  public Path origin() {
    Path bare = root.resolve("origin.git");
    if (!Files.exists(bare)) {
      git(root, "init -q --bare", bare.toString());
      git(repo, "init -q");
      git(repo, "remote add origin", bare.toString());
      if (Files.notExists(root.resolve("bin/gh"))) {
        // The machine's own gh would know nothing of this remote, and so lead to a question.
        // copilot asks gh for a token, and must not take this answer for one.
        program("gh", "[ \"$1\" = pr ] && echo '{\"isCrossRepository\":false}'");
      }
    }
    return bare;
  }

  /** Commits the checkout as it is, force-pushes that to {@code ref}, and returns the commit. */
  public String publish(String ref) {
    Path bare = origin();
    git(repo, "add -A");
    git(repo, "commit -q --allow-empty -m change");
    git(repo, "push -q --force", bare.toString(), "HEAD:" + ref);
    return git(repo, "rev-parse HEAD");
  }

  /** Every file and folder in the home, with its text, but for what always stays of the state. */
  public Map<String, String> tree() {
    Map<String, String> tree = new TreeMap<>();
    Deque<Path> open = new ArrayDeque<>(FileContents.list(home));
    while (!open.isEmpty()) {
      Path path = open.pop();
      tree.put(home.relativize(path).toString(), FileContents.readOrEmpty(path));
      open.addAll(FileContents.list(path));
    }
    tree.keySet()
        .removeIf(
            path -> path.matches("\\.local(/state(/mcpswap(/(lock|state.json|backups))?)?)?"));
    return tree;
  }

  public List<Path> backups() {
    return FileContents.list(home.resolve(STATE + "/backups"));
  }

  /** The backups that stay until the user deletes them. */
  public List<Path> lastingBackups() {
    return backups().stream().filter(file -> !file.toString().endsWith(".expiring.bak")).toList();
  }

  public List<Path> cachedCheckouts() {
    return FileContents.list(home.resolve(".cache/mcpswap/checkouts"));
  }

  /**
   * Lets the time pass for which unused checkouts are kept, and runs a command that sees to them.
   */
  public Run expireCheckouts() {
    FileTime then = FileTime.from(Instant.now().minus(Duration.ofDays(15)));
    cachedCheckouts().stream()
        .map(checkout -> checkout.resolve(".git/mcpswap-used"))
        .filter(Files::exists)
        .forEach(note -> io(() -> Files.setLastModifiedTime(note, then)));
    return run("revert --server none");
  }

  public static void await(String what, BooleanSupplier condition) {
    Deadline deadline = Deadline.after(Duration.ofMinutes(1));
    while (!condition.getAsBoolean()) {
      assertThat(deadline.hasPassed()).as("gave up waiting for " + what).isFalse();
      LockSupport.parkNanos(2_000_000);
    }
  }

  /** Whether the process whose id stands in {@code pidFile} still runs; a zombie does not. */
  public boolean isRunning(Path pidFile) {
    String pid = FileContents.readOrEmpty(pidFile).strip();
    assertThat(pid).matches("\\d+");
    return exec("ps", "-o", "stat=", "-p", pid).out().strip().matches("[^Z].*");
  }

  private static List<String> words(String line, String... more) {
    return Stream.concat(
            Pattern.compile(" +").splitAsStream(line).filter(w -> !w.isEmpty()), Stream.of(more))
        .toList();
  }
}
