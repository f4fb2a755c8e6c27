package dev.mcpswap.testing;

import static dev.mcpswap.testing.Sandbox.io;

import dev.mcpswap.cli.Main;
import dev.mcpswap.core.Regex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;

/** The real launcher script, installed once over the classes under test. */
public final class Launcher {
  private static final Path SCRIPT = io(Launcher::install);

  private Launcher() {}

  /** The script. From now on, runs in this process take themselves to be started by it too. */
  public static String path() {
    System.setProperty("mcpswap.launcher", SCRIPT.toString());
    return SCRIPT.toString();
  }

  private static Path install() throws IOException {
    Path prefix =
        Files.createTempDirectory(Files.createDirectories(Path.of("target/launchers")), "")
            .toRealPath();
    Path lib = Files.createDirectories(prefix.resolve("lib/mcpswap"));
    Path script = Files.createDirectories(prefix.resolve("bin")).resolve("mcpswap");
    Files.copy(Path.of("src/dist/bin/mcpswap"), script, StandardCopyOption.COPY_ATTRIBUTES);
    for (String options : List.of("jvm.options", "relay.options")) {
      Files.copy(Path.of("src/dist/lib/mcpswap", options), lib.resolve(options));
    }
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.put(Attributes.Name.MAIN_CLASS, Main.class.getName());
    attributes.put(
        Attributes.Name.CLASS_PATH,
        Regex.of(":")
            .splitAsStream(System.getProperty("java.class.path"))
            .map(entry -> Path.of(entry).toUri().toString())
            .collect(Collectors.joining(" ")));
    new JarOutputStream(Files.newOutputStream(lib.resolve("mcpswap.jar")), manifest).close();
    // With this stamp, the launcher does not try to make a class-data archive.
    Files.writeString(lib.resolve("mcpswap.jsa.made-by"), "nobody\n");
    return script;
  }
}
