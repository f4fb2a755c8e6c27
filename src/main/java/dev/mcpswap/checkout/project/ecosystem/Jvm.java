package dev.mcpswap.checkout.project.ecosystem;

import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.core.Regex;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import dev.mcpswap.host.git.GitLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Maven and Gradle projects have in common. */
final class Jvm {
  private static final Pattern MAIN_METHOD = Pattern.compile("\\b(?:void|fun)\\s+main\\s*\\(");

  private Jvm() {}

  /** The Java that the build tool uses too, which may be newer than the one running mcpswap. */
  static Path java(Host host) {
    return host.variable("JAVA_HOME")
        .flatMap(home -> host.which(home + "/bin/java"))
        .orElseGet(() -> host.require("java", "run a Java project"));
  }

  /** The command for the project's own wrapper, if it has one, else for the tool on PATH. */
  static List<String> buildTool(Path folder, String wrapper, String tool, Host host) {
    List<String> endings = host.os() == Os.WINDOWS ? List.of(".cmd", ".bat") : List.of("");
    for (Path above : GitLayout.upToRoot(folder)) {
      for (String ending : endings) {
        Path script = above.resolve(wrapper + ending);
        if (Files.isRegularFile(script)) {
          String path = script.toString();
          return Files.isExecutable(script) ? List.of(path) : List.of("/bin/sh", path);
        }
      }
    }
    return List.of(tool);
  }

  /** The classes under {@code src/main} that have a main method. */
  static List<String> mainClasses(Path folder) {
    List<String> classes = new ArrayList<>();
    for (Path root : List.of(folder.resolve("src/main/java"), folder.resolve("src/main/kotlin"))) {
      SourceTree.files(root)
          .filter(file -> file.toString().matches(".*\\.(java|kt)"))
          .forEach(file -> mainClassIn(file).ifPresent(classes::add));
    }
    return classes;
  }

  /** Kotlin ties neither a package to a folder, nor a class to a file. */
  private static Optional<String> mainClassIn(Path file) {
    String source = FileContents.readOrEmpty(file);
    Matcher main = MAIN_METHOD.matcher(source);
    if (!main.find()) {
      return Optional.empty();
    }
    String before = source.substring(0, main.start());
    String name = Regex.replaceFirst(file.getFileName().toString(), "\\.\\w+$", "");
    if (file.toString().endsWith(".kt")) {
      String ofFile =
          name.substring(0, 1).toUpperCase(Locale.ROOT)
              + name.substring(1).replaceAll("\\W", "_")
              + "Kt";
      name =
          Regex.contains(before, "@JvmStatic\\s+(\\w+\\s+)*$")
              ? last("(?m)^(?:\\w+ )*(?:object|class) (\\w+)", before).orElse(name)
              : last("@file:\\s*JvmName\\(\"(\\w+)", before).orElse(ofFile);
    }
    return Optional.of(
        last("(?m)^\\s*package\\s+([\\w.`]+)", before)
                .map(each -> each.replace("`", "") + ".")
                .orElse("")
            + name);
  }

  private static Optional<String> last(String expression, String text) {
    return Regex.of(expression)
        .matcher(text)
        .results()
        .map(match -> match.group(1))
        .reduce((earlier, later) -> later);
  }

  /** The newest jar in {@code folders} that names a main class. */
  static Optional<Path> runnableJar(Path... folders) {
    return Stream.of(folders)
        .flatMap(folder -> FileContents.list(folder).stream())
        .filter(file -> file.getFileName().toString().matches("(?!original-).*\\.jar"))
        .filter(Jvm::namesMainClass)
        .max(Comparator.comparingLong(FileContents::modified));
  }

  private static boolean namesMainClass(Path file) {
    try (JarFile jar = new JarFile(file.toFile())) {
      return jar.getManifest() != null
          && jar.getManifest().getMainAttributes().containsKey(Attributes.Name.MAIN_CLASS);
    } catch (IOException notAJar) {
      return false;
    }
  }
}
