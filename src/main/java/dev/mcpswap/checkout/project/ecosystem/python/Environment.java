package dev.mcpswap.checkout.project.ecosystem.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.checkout.project.ecosystem.Manifest;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A virtual environment, a conda environment or an installation of Python, as its files show it.
 */
record Environment(Path prefix, Path interpreter) {
  /** The prompt of those that mcpswap has made, and so keeps up to date. */
  static final String OWN_PROMPT = "mcpswap";

  static Environment at(Path prefix, Os os) {
    boolean isConda = Files.isDirectory(prefix.resolve("conda-meta"));
    return new Environment(
        prefix,
        prefix.resolve(
            os != Os.WINDOWS ? "bin/python" : isConda ? "python.exe" : "Scripts/python.exe"));
  }

  static Environment around(Path interpreter) {
    Path folder = interpreter.resolveSibling("");
    return new Environment(
        folder.endsWith("bin") || folder.endsWith("Scripts") ? folder.resolveSibling("") : folder,
        interpreter);
  }

  boolean exists() {
    return Files.isExecutable(interpreter);
  }

  boolean isVirtual() {
    return Files.isRegularFile(prefix.resolve("pyvenv.cfg"));
  }

  boolean isMadeByMcpswap() {
    return Regex.contains(
        FileContents.readOrEmpty(prefix.resolve("pyvenv.cfg")),
        "(?m)^prompt = ['\"]?" + OWN_PROMPT);
  }

  /** A program that one of its packages has installed. */
  Path program(String name, Os os) {
    return os == Os.WINDOWS
        ? prefix.resolve("Scripts").resolve(os.program(name))
        : interpreter.resolveSibling(name);
  }

  /** False for a launcher, such as pyenv's, that stands for an installation elsewhere. */
  boolean canBeRead() {
    return !ownLibraries().isEmpty();
  }

  /** Whether it has packages of these names, in whatever versions. */
  boolean has(List<String> names, Host host) {
    Set<String> installed = new HashSet<>();
    for (Path library : libraries(host)) {
      FileContents.list(library)
          .forEach(
              each ->
                  installed.add(
                      PythonProject.normalised(
                          Regex.replaceFirst(
                              each.getFileName().toString(),
                              "(-\\d.*|\\.py|\\.egg-(info|link))$",
                              ""))));
    }
    return names.stream().map(PythonProject::normalised).allMatch(installed::contains);
  }

  /** Whether it has all that is needed, and the user's own packages from this very checkout. */
  boolean provides(Dependencies needs, Host host) {
    return has(needs.names(), host)
        && (needs.local().isEmpty()
            || localPackages().stream()
                .map(FileContents::realPath)
                .toList()
                .containsAll(needs.local()));
  }

  /** Every installer notes where it took a local package from, also for {@code pip install -e}. */
  List<Path> localPackages() {
    List<Path> found = new ArrayList<>();
    for (Path library : ownLibraries()) {
      for (Path installed : FileContents.list(library)) {
        Value origin =
            installed.toString().endsWith(".dist-info")
                ? Manifest.readOrEmpty(installed.resolve("direct_url.json"))
                : Value.ABSENT;
        origin
            .get("url")
            .string()
            .filter(url -> origin.get("dir_info").isPresent())
            .map(url -> PathText.withoutScheme(URLDecoder.decode(url.replace("+", "%2B"), UTF_8)))
            .ifPresent(path -> found.add(prefix.resolve(path)));
      }
    }
    return found;
  }

  boolean isOlderThan(int minorVersion) {
    List<Integer> versions =
        ownLibraries().stream()
            .flatMap(
                library ->
                    Regex.of("python3\\.(\\d{1,3})[/\\\\]")
                        .matcher(prefix.relativize(library).toString())
                        .results())
            .map(match -> Integer.parseInt(match.group(1)))
            .toList();
    return !versions.isEmpty() && Collections.max(versions) < minorVersion;
  }

  /** The folders into which its packages are installed. */
  List<Path> ownLibraries() {
    return librariesIn(prefix);
  }

  private List<Path> libraries(Host host) {
    List<Path> all = new ArrayList<>(ownLibraries());
    String settings = FileContents.readOrEmpty(prefix.resolve("pyvenv.cfg"));
    if (Regex.contains(settings, "include-system-site-packages *= *true")) {
      Regex.of("(?m)^home *= *(.+?)\\s*$")
          .matcher(settings)
          .results()
          .forEach(
              home ->
                  all.addAll(
                      around(prefix.resolve(home.group(1)).resolve("python")).ownLibraries()));
    } else if (!isVirtual() && !Files.isDirectory(prefix.resolve("conda-meta"))) {
      all.addAll(librariesIn(prefix.resolve("local")));
      all.addAll(librariesIn(host.home().resolve(".local")));
    }
    return all;
  }

  private static List<Path> librariesIn(Path prefix) {
    Stream<Path> versions =
        FileContents.list(prefix.resolve("lib")).stream()
            .filter(each -> each.getFileName().toString().startsWith("py"));
    return Stream.concat(versions, Stream.of(prefix.resolve("Lib")))
        .flatMap(each -> Stream.of(each.resolve("site-packages"), each.resolve("dist-packages")))
        .filter(Files::isDirectory)
        .toList();
  }
}
