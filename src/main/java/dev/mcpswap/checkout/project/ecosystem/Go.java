package dev.mcpswap.checkout.project.ecosystem;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuildFolder;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.core.PathText;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Go modules. The binary is built once, since {@code go run} would change the working folder. */
final class Go implements Ecosystem {
  private static final Pattern MODULE = Pattern.compile("(?m)^module\\s+\"?([^\\s\"]+)");
  private static final Pattern MAIN = Pattern.compile("(?m)^package main\\b");
  private static final Pattern IGNORED = Pattern.compile("(?m)^//go:build (ignore|tools)\\b");

  @Override
  public List<String> manifests() {
    return List.of("go.mod");
  }

  @Override
  public List<String> names(Path folder) {
    List<String> names = new ArrayList<>(List.of(shortName(folder), module(folder)));
    for (Path command : FileContents.list(folder.resolve("cmd"))) {
      names.add(command.getFileName().toString());
      names.add(module(folder) + "/cmd/" + command.getFileName());
    }
    return names;
  }

  @Override
  public List<String> entryPoints(Path folder) {
    return SourceTree.folders(folder, 4).stream()
        .filter(Go::isMainPackage)
        .map(main -> main.equals(folder) ? "." : "./" + PathText.of(folder.relativize(main)))
        .toList();
  }

  @Override
  public BuildRecipe recipe(Path folder, @Nullable String entry, BuildChoice choice, Host host) {
    List<String> all = entryPoints(folder);
    List<String> spellings = entry == null ? List.of() : List.of("./" + entry, "./cmd/" + entry);
    String asked = spellings.stream().filter(all::contains).findFirst().orElse(entry);
    List<String> preferred = List.of("./cmd/" + shortName(folder), ".");
    String main = EntryPoints.choose(folder, "main package", all, asked, preferred);
    String name = main.equals(".") ? shortName(folder) : main.replaceFirst(".*/", "");
    Path binary = BuildFolder.of(folder, host).resolve(host.os().program(name));

    return new BuildRecipe(
        List.of(BuildRecipe.Step.in(folder, "go", "build", "-o", binary, main)),
        output -> BuiltServer.ofBuilt(binary, binary));
  }

  @Override
  public List<String> linkQuery() {
    String local =
        "{{with .Module}}{{if or .Main .Replace}}{{if or .Main (not"
            + " .Replace.Version)}}{{.Dir}}{{end}}{{end}}{{end}}";
    return List.of("go", "list", "-e", "-deps", "-f", local, "./...");
  }

  private static String module(Path folder) {
    Matcher module = MODULE.matcher(FileContents.readOrEmpty(folder.resolve("go.mod")));
    return module.find() ? module.group(1) : String.valueOf(folder.getFileName());
  }

  private static String shortName(Path folder) {
    return module(folder).replaceFirst("/v\\d+$", "").replaceFirst(".*/", "");
  }

  private static boolean isMainPackage(Path folder) {
    return FileContents.list(folder).stream()
        .filter(file -> file.toString().endsWith(".go") && !file.toString().endsWith("_test.go"))
        .map(FileContents::readOrEmpty)
        .anyMatch(text -> MAIN.matcher(text).find() && !IGNORED.matcher(text).find());
  }
}
