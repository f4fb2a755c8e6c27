package dev.mcpswap.checkout.project.ecosystem;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuildRecipe.Step;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.core.PathText;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import dev.mcpswap.host.git.GitLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Maven projects, run by java itself: {@code mvn exec:java} takes seconds to start, and prints on
 * the protocol's stream.
 */
final class Maven implements Ecosystem {
  private static final String CLASS_PATH_FILE = "target/mcpswap-classpath.txt";

  @Override
  public List<String> manifests() {
    return List.of(Pom.FILE);
  }

  @Override
  public List<String> names(Path folder) {
    return Pom.in(folder).artifactId().stream().toList();
  }

  @Override
  public List<String> entryPoints(Path folder) {
    return Stream.concat(Pom.in(folder).mainClasses().stream(), Jvm.mainClasses(folder).stream())
        .distinct()
        .toList();
  }

  @Override
  public boolean isRunBy(String runner) {
    return runner.matches("java|mvnw?");
  }

  @Override
  public BuildRecipe recipe(Path folder, @Nullable String entry, BuildChoice choice, Host host) {
    Pom pom = Pom.in(folder);
    Path root = reactorRoot(folder);
    List<String> build = new ArrayList<>(Jvm.buildTool(folder, "mvnw", "mvn", host));
    // A pom's own <skipTests> beats the first. maven.test.skip would starve users of a test jar.
    build.addAll(List.of("-q", "-B", "-DskipTests", "-Dmaven.test.skip.exec"));
    if (!root.equals(folder)) {
      build.addAll(List.of("-pl", PathText.of(root.relativize(folder)), "-am"));
    }
    build.add("package");
    Path java = Jvm.java(host);
    if (entry == null && pom.bundles()) {
      return new BuildRecipe(List.of(new Step(root, build)), built -> ofJar(java, folder));
    }
    List<String> declared = pom.mainClasses().size() == 1 ? pom.mainClasses() : List.of();
    String main = EntryPoints.choose(folder, "main class", entryPoints(folder), entry, declared);
    build.addAll(List.of("dependency:build-classpath", "-DincludeScope=runtime"));
    build.add("-Dmdep.outputFile=" + CLASS_PATH_FILE);
    return new BuildRecipe(
        List.of(new Step(root, build)), built -> ofClasses(java, folder, main, host.os()));
  }

  @Override
  public List<Path> linked(Path folder) {
    return Stream.concat(Ecosystem.super.linked(folder).stream(), Stream.of(reactorRoot(folder)))
        .toList();
  }

  private static BuiltServer ofJar(Path java, Path folder) {
    Path target = folder.resolve("target");
    Path jar =
        Jvm.runnableJar(target.resolve("quarkus-app"), target)
            .orElse(target.resolve(folder.getFileName() + ".jar"));
    return BuiltServer.ofBuilt(jar, java, "-jar", jar);
  }

  private static BuiltServer ofClasses(Path java, Path folder, String main, Os os) {
    Path classes = folder.resolve("target/classes");
    String dependencies = FileContents.readOrEmpty(folder.resolve(CLASS_PATH_FILE)).strip();
    String classPath =
        dependencies.isEmpty() ? classes.toString() : classes + os.listSeparator() + dependencies;
    return BuiltServer.ofBuilt(classes, java, "-cp", classPath, main);
  }

  /** The outermost project that has {@code folder} among its modules, at any depth. */
  private static Path reactorRoot(Path folder) {
    Path root = folder;
    for (Path above : GitLayout.upToRoot(folder)) {
      Path member = root;
      if (Files.isRegularFile(above.resolve(Pom.FILE))
          && Pom.in(above).modules().stream()
              .anyMatch(m -> above.resolve(m).normalize().equals(member))) {
        root = above;
      }
    }
    return root;
  }
}
