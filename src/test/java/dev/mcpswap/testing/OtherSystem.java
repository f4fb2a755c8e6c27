package dev.mcpswap.testing;

import static dev.mcpswap.testing.Sandbox.io;
import static dev.mcpswap.testing.Sandbox.json;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.mcpswap.agent.rows.BuiltInAgents;
import dev.mcpswap.cli.Main;
import dev.mcpswap.cli.output.Terminal;
import dev.mcpswap.config.store.disk.Disk;
import dev.mcpswap.core.Regex;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Proxy;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A Windows or a macOS machine, on a file system in memory. It can start no process. */
public final class OtherSystem implements AutoCloseable {
  public final Map<String, String> env = new HashMap<>();
  public final Path home;
  public Path cwd;
  private final FileSystem files;
  private final Os os;

  private OtherSystem(Os os, Configuration layout, String home) {
    this.os = os;
    this.files = Jimfs.newFileSystem(layout);
    this.home = io(() -> Files.createDirectories(files.getPath(home)));
    this.cwd = this.home;
  }

  public static OtherSystem windows() {
    Configuration layout =
        Configuration.windows().toBuilder()
            .setAttributeViews("basic", "owner", "dos", "acl")
            .build();
    OtherSystem system = new OtherSystem(Os.WINDOWS, layout, "C:\\Users\\me");
    system.env.putAll(
        Map.of(
            "UserProfile", "C:\\Users\\me",
            "HOME", "/c/elsewhere",
            "Path", "C:\\no|where;\"C:\\Program Files\\nodejs\";C:\\bin",
            "PathExt", ".COM;.EXE;.BAT;.CMD;.JS"));
    return system;
  }

  public static OtherSystem macOs() {
    Configuration layout =
        Configuration.osX().toBuilder()
            .setAttributeViews("basic", "owner", "posix", "unix")
            .build();
    OtherSystem system = new OtherSystem(Os.MACOS, layout, "/Users/me");
    system.env.putAll(Map.of("HOME", "/Users/me", "PATH", "/opt/homebrew/bin:/usr/bin"));
    return system;
  }

  public Host host() {
    return new Host(env, cwd, null, os);
  }

  /** A path, from the home folder unless it is absolute. */
  public Path path(String text) {
    return home.resolve(text);
  }

  /** In the text, single quotes become double ones. */
  public Path write(String file, String text) {
    io(() -> Files.createDirectories(path(file).getParent()));
    return io(() -> Files.writeString(path(file), json(text)));
  }

  public String read(String file) {
    return io(() -> Files.readString(path(file)));
  }

  public Run run(String line, String... more) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            out,
            err,
            new Terminal.Capabilities(false, false, false, false, 80));
    int exit =
        new Main(
                host(),
                BuiltInAgents.registry(),
                terminal,
                os == Os.WINDOWS ? Disk.REAL : withoutSync())
            .run(Stream.concat(Regex.of(" ").splitAsStream(line), Stream.of(more)).toList());
    return new Run(exit, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** This file system can neither open a folder for a sync, nor set a numeric owner or mode. */
  private static Disk withoutSync() {
    return (Disk)
        Proxy.newProxyInstance(
            Disk.class.getClassLoader(),
            new Class<?>[] {Disk.class},
            (proxy, method, arguments) ->
                switch (method.getName()) {
                  case "sync" -> null;
                  case "createLike" -> {
                    Disk.REAL.create((Path) arguments[1], (byte[]) arguments[2]);
                    yield true;
                  }
                  default -> method.invoke(Disk.REAL, arguments);
                });
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
