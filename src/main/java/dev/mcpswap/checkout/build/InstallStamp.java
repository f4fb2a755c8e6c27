package dev.mcpswap.checkout.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.checkout.project.BuildFolder;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.SourceTree;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.git.GitLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** How things stood after a folder's last install, to tell whether another would do anything. */
record InstallStamp(BuildRecipe.Step step, BuildRecipe.Install install, Host host) {
  private static final int MEMBER_DEPTH = 4;

  boolean isCurrent() {
    String recorded = FileContents.readOrEmpty(file());
    return !recorded.isEmpty() && recorded.equals(present());
  }

  /** An install that fails half way must not leave the stamp of the one before. */
  void remove() {
    Path file = file();
    try {
      if (Files.exists(file)) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw Problem.of("cannot delete " + file, e);
    }
  }

  void write() {
    Path file = file();
    try {
      Files.createDirectories(file.resolveSibling(""));
      Files.writeString(file, present());
    } catch (IOException unwritable) {
      // The next run installs again.
    }
  }

  private Path file() {
    return BuildFolder.of(step.folder(), host).resolve(".installed");
  }

  /** A digest of the command, its inputs and what is installed. */
  private String present() {
    List<Path> folders = new ArrayList<>(GitLayout.upToRoot(step.folder()));
    folders.addAll(SourceTree.folders(step.folder(), MEMBER_DEPTH));
    List<Path> products = named(install.products(), folders).toList();

    List<String> facts = new ArrayList<>(step.words());
    host.which(facts.get(0)).ifPresent(tool -> facts.add(FileContents.realPath(tool).toString()));
    named(install.inputs(), folders)
        .flatMap(InstallStamp::withChildren)
        .forEach(input -> facts.add(input + " " + digest(FileContents.readOrEmpty(input))));
    for (Path copied : install.copied()) {
      Stream<Path> built = FileContents.list(copied).stream().filter(SourceTree::isUsualOutput);
      Stream.concat(Stream.of(copied), built)
          .flatMap(SourceTree::files)
          .forEach(each -> facts.add(each + " " + digest(FileContents.readOrEmpty(each))));
    }
    // The names show a pruned install. Hidden ones are the caches of build tools.
    products.stream()
        .flatMap(InstallStamp::withChildren)
        .filter(path -> products.contains(path) || !path.getFileName().toString().startsWith("."))
        .forEach(path -> facts.add(path.toString()));
    return digest(String.join("\0", facts));
  }

  private static Stream<Path> named(List<String> names, List<Path> folders) {
    return folders.stream()
        .flatMap(folder -> names.stream().map(folder::resolve))
        .filter(Files::exists);
  }

  private static Stream<Path> withChildren(Path path) {
    return Stream.concat(Stream.of(path), FileContents.list(path).stream());
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
  }
}
