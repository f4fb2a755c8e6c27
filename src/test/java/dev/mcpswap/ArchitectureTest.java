package dev.mcpswap;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.model.Deadline;
import dev.mcpswap.project.Build;
import dev.mcpswap.registry.clients.BuiltInClients;
import dev.mcpswap.store.Transaction;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the table of docs/architecture.md. A package's rules hold for its subpackages too. */
class ArchitectureTest {
  private static final Path SOURCES = Path.of("src/main/java");
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("test-classes"))
          .withImportOption(new ImportOption.DoNotIncludeJars())
          .importPackages("dev.mcpswap");

  /** Each line is a package, and then those that it may use besides {@code model}. */
  private static final String LAYERS =
      """
      model
      secrets
      splice
      cmdline
      registry secrets
      host secrets
      plan secrets splice registry
      store splice plan host
      project secrets splice cmdline host
      watch secrets host project
      relay secrets splice host store watch
      pullrequest secrets splice host
      mcp secrets splice host
      probe secrets splice host mcp
      client secrets splice cmdline registry host plan store project mcp probe
      status cmdline registry host plan store project pullrequest client
      doctor secrets cmdline registry host plan store project pullrequest mcp probe client status
      swap secrets splice cmdline registry host plan store project pullrequest mcp probe client watch
      cli secrets splice registry host plan store probe client status doctor swap project watch relay
      """;

  static Stream<String> layers() {
    return LAYERS.lines();
  }

  private static String[] packages(Stream<String> names) {
    return names.map(name -> "dev.mcpswap." + name + "..").toArray(String[]::new);
  }

  private static String[] packages(String... names) {
    return packages(Stream.of(names));
  }

  private static Stream<String> names() {
    return layers().map(line -> line.replaceFirst(" .*", ""));
  }

  @ParameterizedTest
  @MethodSource("layers")
  void aPackageUsesOnlyWhatItMay(String line) {
    List<String> allowed = List.of((line + " model").split(" "));
    noClasses()
        .that()
        .resideInAnyPackage(packages(allowed.get(0)))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(names().filter(name -> !allowed.contains(name))))
        .check(CLASSES);
  }

  @Test
  void everyPackageIsInTheTableAndThereAreNoCycles() {
    classes().should().resideInAnyPackage(packages(names())).check(CLASSES);
    slices().matching("dev.mcpswap.(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void decisionsTouchNeitherFilesNorTheClockNorThreads() {
    noClasses()
        .that()
        .resideInAnyPackage(packages("secrets", "splice", "cmdline", "registry", "plan"))
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(
            Files.class,
            System.class,
            ProcessBuilder.class,
            Deadline.class,
            Thread.class,
            FutureTask.class)
        .orShould()
        .callMethod(Instant.class, "now")
        .check(CLASSES);
  }

  @Test
  void onlyTheWorkflowsWriteOrBuild() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages("swap", "store", "watch"))
        .and()
        .doNotBelongToAnyOf(Build.class)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Transaction.class, Build.class)
        .check(CLASSES);
  }

  @Test
  void pathsThatAreLookedUpAreOnTheHostsFileSystem() {
    noClasses()
        .that()
        .resideInAnyPackage(
            packages("registry", "plan", "project", "client", "status", "doctor", "swap"))
        .and()
        .doNotHaveSimpleName("Jvm") // A JarFile takes a File.
        .should()
        .callMethod(Path.class, "of", String.class, String[].class)
        .orShould()
        .dependOnClassesThat(JavaClass.Predicates.equivalentTo(File.class))
        .check(CLASSES);
  }

  @Test
  void onlyTheRowsKnowTheNamesOfClients() throws IOException {
    String names = String.join("|", BuiltInClients.registry().names());
    try (Stream<Path> files = Files.walk(SOURCES)) {
      // Pages of an MCP list have a "cursor" too.
      assertThat(
              files
                  .filter(file -> !file.getParent().endsWith("registry/clients"))
                  .filter(
                      file ->
                          FileContents.readOrEmpty(file)
                              .matches("(?s).*\"(user\\.home|" + names + ")\".*"))
                  .map(file -> file.getFileName().toString()))
          .containsExactlyInAnyOrder("Connection.java", "Lists.java");
    }
  }
}
