package dev.mcpswap.config.store;

import static dev.mcpswap.testing.Sandbox.io;
import static dev.mcpswap.testing.Sandbox.value;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Dialect;
import dev.mcpswap.agent.rows.BuiltInAgents;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.splice.Document;
import dev.mcpswap.splice.Documents;
import dev.mcpswap.testing.Disks;
import dev.mcpswap.testing.Run;
import dev.mcpswap.testing.Sandbox;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tomlj.MutableTomlTable;
import org.tomlj.Toml;
import org.tomlj.TomlWriteOptions;

/** One random history of a config, and what the config would be had mcpswap never run. */
final class History implements AutoCloseable {
  private static final List<String> SERVERS = List.of("one", "two", "th.ree");

  private static final Map<Format, String> CLIENTS =
      Map.of(
          Format.JSON,
          "claude",
          Format.JSONC,
          "gemini",
          Format.JSON5,
          "openclaw",
          Format.TOML,
          "codex",
          Format.YAML,
          "goose",
          Format.YAML_1_1,
          "hermes");

  final Sandbox box;
  final List<String> comments = new ArrayList<>();
  Value expected;

  /** The files that the agent no longer reads, with what they would be had mcpswap never run. */
  final Map<Path, Value> leftBehind = new HashMap<>();

  /** The entries that a reset took from the config while a backup had them. */
  final Set<String> lost = new HashSet<>();

  /** How often each kind of event happened. */
  final List<String> events = new ArrayList<>();

  private final Format format;
  private final Random random;
  private final String cli;
  private final String file;
  private final KeyPath container;
  private final Dialect dialect;
  private final List<String> log = new ArrayList<>();

  History(Format format, Random random) {
    this.format = format;
    this.random = random;
    box = new Sandbox(io(() -> Files.createTempDirectory("history")));
    CLIInfo row = BuiltInAgents.registry().named(CLIENTS.get(format)).orElseThrow();
    cli = row.name();
    file = box.home.relativize(box.configOf(cli)).toString();
    container = row.config().containers().get(0);
    dialect = row.dialect();
    expected = Value.table();
    if (random.nextInt(5) > 0) {
      Documents documents = new Documents(random, format);
      expected = documents.table(2);
      for (String server : SERVERS) {
        expected = expected.with(container.child(server), someEntry());
      }
      String text = documents.write(expected);
      box.write(box.home.resolve(file), text);
      comments.addAll(Documents.commentsIn(text.getBytes(UTF_8)));
      log.add(text);
      if (random.nextBoolean()) {
        box.link(file, box.write(box.root.resolve("dotfiles/config"), text));
        log.add("linked");
      }
    }
  }

  void play(boolean withOutsideEdits) {
    for (int step = 2 + random.nextInt(9); step > 0; step--) {
      String target =
          " --cli "
              + cli
              + " --server "
              + pick(SERVERS)
              + " --scope "
              + pick(List.of("user", "project"));
      switch (random.nextInt(withOutsideEdits ? 7 : 3)) {
        case 0, 1 ->
            run(
                "use-local --no-preflight --yes --command /bin/cat"
                    + target
                    + pick(List.of("", " --env A=1", " --env A=2 --env B=" + step))
                    + pick(List.of("", " -- x", " -- y z")));
        case 2 -> run("revert" + (random.nextInt(4) == 0 ? "" : target));
        case 3, 4 -> editFromOutside("edit" + step);
        default -> changeSurroundings("moved" + step);
      }
    }
    box.disk = Disks.quick();
    Run last = box.run("revert");
    log.add("revert\n" + last.all());
    assertThat(last.exit()).as(toString()).isZero();
  }

  Document current() {
    return parse(box.home.resolve(file));
  }

  Document parse(Path path) {
    return Document.parse(format, FileContents.readOrEmpty(path).getBytes(UTF_8));
  }

  Set<String> serversIn(Stream<Path> files) {
    return files
        .flatMap(path -> parse(path).at(container).members().keySet().stream())
        .collect(Collectors.toSet());
  }

  @Override
  public String toString() {
    return String.join("\n", log).replace("%", "%%");
  }

  @Override
  public void close() {
    ScratchFolder.deleteTree(box.root);
  }

  private Value someEntry() {
    return switch (random.nextInt(5)) {
      case 0 -> value("{'args':['b','c'],'timeout':5}").with(dialect.shape().commandKey(), "a");
      case 1 ->
          Value.table()
              .with(dialect.shape().commandKey(), "a")
              .with(dialect.envKey(), value("{'A':'0','T':'t'}"));
      case 2 -> value("{'headers':{'k':'v'}}").with(dialect.remote().urlKey(), "http://h");
      default -> Value.ABSENT;
    };
  }

  private void run(String line) {
    boolean crashes = random.nextInt(3) == 0;
    int at = 1 + random.nextInt(18);
    box.disk = crashes ? Disks.crashingAt(at) : Disks.quick();
    log.add(line + (crashes ? " (crashing at " + at + ")" : ""));
    try {
      Run run = box.run(line);
      assertThat(run.exit()).as(this + "\n" + run.err()).isZero();
      if (line.startsWith("use-local")) {
        assertThat(box.read(file)).as(toString()).contains("/bin/cat");
        events.add("swap");
      }
    } catch (Disks.Crash expectedCrash) {
      assertThat(crashes).isTrue();
    }
  }

  private void editFromOutside(String name) {
    KeyPath entry = container.child(pick(SERVERS));
    boolean theirs = expected.at(entry).isPresent();
    switch (random.nextInt(6)) {
      case 0 -> set(KeyPath.of(name), Value.of(1));
      case 1 -> set(container.child(name), value("{'command':'new'}"));
      case 2 -> set(theirs ? entry.child(name) : KeyPath.of(name), Value.of(true));
      case 3 ->
          set(
              theirs ? entry.resolve(KeyPath.of(dialect.envKey(), name)) : KeyPath.of(name),
              Value.of("v"));
      case 4 -> addComment();
      default -> reserialise();
    }
    log.add("from outside:\n" + FileContents.readOrEmpty(box.home.resolve(file)));
  }

  private void changeSurroundings(String name) {
    Path config = box.home.resolve(file);
    Path real = FileContents.realPath(config);
    int kind = random.nextInt(4);
    String event;
    if (kind < 2 && !real.equals(config)) {
      event = kind == 0 ? "link replaced" : "dotfiles moved";
      if (kind == 0) {
        // Nothing leads to a file that was moved and then unlinked, unless a run saw it in between.
        String state = FileContents.readOrEmpty(box.home.resolve(Sandbox.STATE + "/state.json"));
        if (!events.contains("dotfiles moved") || state.contains(real.toString())) {
          leftBehind.put(real, expected);
        }
        box.replace(file, box.read(file));
      } else {
        box.link(
            file, io(() -> Files.move(real.getParent(), box.root.resolve(name))).resolve("config"));
      }
    } else if (kind == 2) {
      event = "home moved";
      box.moveHome(box.root.resolve(name));
    } else if (kind == 3) {
      event = "reset";
      reset();
    } else {
      return;
    }
    log.add(event);
    events.add(event);
  }

  /** The agent starts a new file. The user reverts, and gives up the entries that are gone. */
  private void reset() {
    lost.addAll(
        serversIn(box.lastingBackups().stream().filter(each -> each.toString().endsWith(".bak"))));
    expected = value("{'fresh':true}");
    comments.clear();
    box.write(box.home.resolve(file), render(expected));
    box.disk = Disks.quick();
    log.add(box.run("revert").all());
    box.run("revert --forget").ok();
  }

  private void set(KeyPath path, Value value) {
    expected = expected.with(path, value);
    box.write(box.home.resolve(file), new String(current().with(path, value).bytes(), UTF_8));
  }

  /** Apart from the last section: one that mcpswap created would rightly stay for it. */
  private void addComment() {
    if (format != Format.JSON) {
      String comment = "<" + (1000 + log.size()) + ">, \"";
      comments.add(comment);
      box.write(
          box.home.resolve(file),
          new String(current().bytes(), UTF_8)
              + (format == Format.TOML || format.isYaml() ? "\n\n#" : "\n//")
              + comment
              + "\n");
    }
  }

  /** As an agent does that reads the whole file and writes it afresh, without its comments. */
  private void reserialise() {
    if (current().bytes().length == 0) {
      return;
    }
    String text = render(current().at(KeyPath.ROOT));
    if (format == Format.TOML) {
      MutableTomlTable parsed = Toml.parse(box.read(file).replace("\uFEFF", ""));
      text = parsed.toToml(TomlWriteOptions.defaults().keep(TomlWriteOptions.Keep.NOTHING));
    }
    box.write(box.home.resolve(file), text);
    comments.clear();
    comments.addAll(Documents.commentsIn(text.getBytes(UTF_8)));
  }

  private String render(Value root) {
    Document document = Document.parse(format, new byte[0]);
    for (String key : root.members().keySet()) {
      document = document.with(KeyPath.of(key), root.get(key));
    }
    return new String(document.bytes(), UTF_8);
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
