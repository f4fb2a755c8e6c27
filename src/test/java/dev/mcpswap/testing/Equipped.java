package dev.mcpswap.testing;

import static dev.mcpswap.testing.Sandbox.io;
import static java.util.Objects.requireNonNull;

import dev.mcpswap.host.FileContents;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** A test that needs what scripts/test-tools installs, which is on its sandbox's PATH. */
@Tag("real")
public abstract class Equipped extends Sandboxed {
  protected static Path tools(String path) {
    return Path.of(requireNonNull(System.getProperty("tools"), "run scripts/test-real"), path);
  }

  /** The release archive that scripts/test-real has built. */
  protected static Path archive() {
    return FileContents.list(Path.of("target/real").toAbsolutePath()).stream()
        .filter(file -> file.toString().endsWith(".tar.gz"))
        .findFirst()
        .orElseThrow();
  }

  @BeforeEach
  void equip() {
    equip(box);
  }

  protected static void equip(Sandbox box) {
    String folders =
        Stream.of("conda/bin", "rust/bin", "gradle/bin", "npm/node_modules/.bin")
            .map(folder -> tools(folder).toString())
            .collect(Collectors.joining(":"));
    box.env.put("PATH", box.root + "/bin:" + folders + ":/usr/bin:/bin:/usr/sbin:/sbin");
    box.env.put("LANG", "C.UTF-8");
    box.env.put("JAVA_HOME", System.getProperty("java.home"));
    // Java's own idea of the home folder ignores HOME.
    box.env.put("MAVEN_OPTS", "-Duser.home=" + tools("home"));
    box.env.put("GRADLE_USER_HOME", box.home + "/.gradle");
    box.env.put("GRADLE_OPTS", "-Duser.home=" + box.home);
    box.env.putAll(
        Map.of(
            "UV_PYTHON",
            tools("conda/bin/python").toString(),
            "UV_NO_INDEX",
            "1",
            "GOTOOLCHAIN",
            "local"));
    box.env.put("GOCACHE", tools("home/go-cache").toString());
  }

  /** Unpacks the release archive where any user can run it, and returns its launcher. */
  protected String unpackRelease(String folder) {
    Path prefix = io(() -> Files.createDirectories(box.root.resolve(folder)));
    box.exec(
            "tar", "-xzf", archive().toString(), "-C", prefix.toString(), "--strip-components", "1")
        .ok();
    return prefix + "/bin/mcpswap";
  }

  /** A clone of the files as they are now, committed or not, by way of a git URL. */
  protected static Path cloneInto(Sandbox box, String folder) {
    Path upstream = box.root.resolve("upstream");
    box.exec(
            "bash",
            "-c",
            "mkdir -p \"$1\" && cd \"$0\" && git -c safe.directory='*' ls-files -zco"
                + " --exclude-standard | tar -c --null -T - | tar -x -C \"$1\"",
            Path.of("").toAbsolutePath().toString(),
            upstream.toString())
        .ok();
    List.of("init -q", "add -A", "commit -q --allow-empty -m all")
        .forEach(line -> box.git(upstream, line));
    box.git(box.root, "clone -q file://" + upstream, folder);
    return box.root.resolve(folder);
  }

  /** A command, in a network namespace that has nothing but loopback. */
  protected static List<String> offline(String... command) {
    List<String> words =
        new ArrayList<>(
            List.of("unshare", "-n", "sh", "-c", "ip link set lo up && exec \"$@\"", "sh"));
    words.addAll(List.of(command));
    return words;
  }
}
