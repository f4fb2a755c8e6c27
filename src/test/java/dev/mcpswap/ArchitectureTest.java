package dev.mcpswap;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.mcpswap.agent.rows.BuiltInAgents;
import dev.mcpswap.checkout.build.Builder;
import dev.mcpswap.config.store.Transaction;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.testing.AnyJdk;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the picture in docs/contributing.md. A package's rules hold for its subpackages too. */
@AnyJdk
class ArchitectureTest {
  private static final Path SOURCES = Path.of("src/main/java");
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("test-classes"))
          .withImportOption(new ImportOption.DoNotIncludeJars())
          .importPackages("dev.mcpswap");

  /** Each line is a package, and then those that it may use besides {@code core}. */
  private static final String PACKAGES =
      """
      core
      host
      splice
      agent
      model    host splice
      server   host splice
      checkout host splice
      config   host splice agent checkout
      launch   host splice agent server checkout config
      relay    host splice server checkout config
      command  host splice agent model server checkout config launch
      cli      host splice agent model server checkout config launch relay command
      """;

  /** In each line, a subpackage uses none of those after it. */
  private static final String SUBPACKAGES =
      """
      core.secrets core.cmdline
      host.process host.git
      server.message server.http server.channel server.schema server.probe server.compare server.tap
      checkout.project checkout.sources checkout.build checkout.watch checkout.fetch
      config.ledger config.plan config.store config.layers config.rows config.select
      launch.start launch.source launch.rewrite launch.health
      relay.phase relay.log relay.session
      command.status command.doctor command.swap command.observe command.inspect
      cli.options cli.output
      """;

  static Stream<String> layers() {
    return PACKAGES.lines();
  }

  static Stream<String> subpackages() {
    return SUBPACKAGES.lines();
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

  private static void forbid(String user, Stream<String> used) {
    noClasses()
        .that()
        .resideInAnyPackage(packages(user))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(used))
        .check(CLASSES);
  }

  @ParameterizedTest
  @MethodSource("layers")
  void aPackageUsesOnlyWhatItMay(String line) {
    List<String> allowed = List.of((line + " core").split(" +"));

    forbid(allowed.get(0), names().filter(name -> !allowed.contains(name)));
  }

  @ParameterizedTest
  @MethodSource("subpackages")
  void subpackagesKeepTheirOrder(String line) {
    List<String> order = List.of(line.split(" "));

    for (int i = 0; i < order.size() - 1; i++) {
      forbid(order.get(i), order.stream().skip(i + 1L));
    }
  }

  @Test
  void everyPackageIsInTheTableAndThereAreNoCycles() {
    classes()
        .that()
        .doNotHaveFullyQualifiedName("dev.mcpswap.package-info")
        .should()
        .resideInAnyPackage(packages(names()))
        .check(CLASSES);
    slices().matching("dev.mcpswap.(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void everyPackageIsSmallAndSaysWhatItDoes() throws IOException {
    try (Stream<Path> files = Files.walk(SOURCES)) {
      assertThat(files.filter(Files::isRegularFile).collect(Collectors.groupingBy(Path::getParent)))
          .allSatisfy(
              (folder, held) ->
                  assertThat(held)
                      .hasSizeLessThanOrEqualTo(16)
                      .contains(folder.resolve("package-info.java")));
    }
  }

  @Test
  void decisionsTouchNeitherFilesNorTheClockNorThreads() {
    noClasses()
        .that()
        .resideInAnyPackage(
            packages(
                "core.secrets",
                "core.cmdline",
                "splice",
                "agent",
                "config.ledger",
                "config.plan",
                "relay.phase"))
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
        .resideOutsideOfPackages(
            packages(
                "command.swap",
                "command.inspect",
                "config.store",
                "launch",
                "checkout.build",
                "relay"))
        .and()
        .doNotBelongToAnyOf(Builder.class)
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Transaction.class, Builder.class)
        .check(CLASSES);
  }

  @Test
  void pathsThatAreLookedUpAreOnTheHostsFileSystem() {
    noClasses()
        .that()
        .resideInAnyPackage(
            packages(
                "agent",
                "config.ledger",
                "config.plan",
                "config.layers",
                "config.rows",
                "config.select",
                "checkout.project",
                "launch",
                "command"))
        .and()
        .doNotHaveSimpleName("Jvm") // A JarFile takes a File.
        .should()
        .callMethod(Path.class, "of", String.class, String[].class)
        .orShould()
        .dependOnClassesThat(JavaClass.Predicates.equivalentTo(File.class))
        .check(CLASSES);
  }

  @Test
  void onlyTheRowsKnowTheNamesOfAgents() throws IOException {
    String names = String.join("|", BuiltInAgents.registry().names());
    try (Stream<Path> files = Files.walk(SOURCES)) {
      // Pages of an MCP list have a "cursor" too.
      assertThat(
              files
                  .filter(file -> !file.getParent().endsWith("agent/rows"))
                  .filter(
                      file ->
                          FileContents.readOrEmpty(file)
                              .matches("(?s).*\"(user\\.home|" + names + ")\".*"))
                  .map(file -> file.getFileName().toString()))
          .containsExactlyInAnyOrder(
              "Connection.java", "HttpSession.java", "ListCache.java", "Traffic.java");
    }
  }
}
