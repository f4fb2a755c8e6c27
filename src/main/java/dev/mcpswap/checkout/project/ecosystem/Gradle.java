package dev.mcpswap.checkout.project.ecosystem;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuildRecipe;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.core.Value;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import dev.mcpswap.host.git.GitLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gradle projects: the start script of the application plugin, or else a runnable jar. */
final class Gradle implements Ecosystem {
  private static final Pattern ROOT_NAME =
      Pattern.compile("rootProject\\.name\\s*=\\s*[\"']([^\"']+)");
  private static final Pattern APPLICATION_NAME =
      Pattern.compile("applicationName\\s*=\\s*[\"']([^\"']+)");
  private static final Pattern APPLICATION =
      Pattern.compile("[\"']application[\"']|(?m)^\\s*application\\b|\\{\\s*application\\b");
  private static final Pattern BUNDLE =
      Pattern.compile("(?i)spring(framework)?\\.?boot|quarkus|shadow|Main-Class");
  private static final Pattern SHADOW =
      Pattern.compile("(?m)^(?!\\s*//|.*apply\\W+false).*(\\.shadow[\"')]|\\bshadowJar\\b)");
  private static final Pattern ALIAS = Pattern.compile("libs\\.plugins\\.([\\w.]+)");

  @Override
  public List<String> manifests() {
    return List.of("build.gradle.kts", "build.gradle", "settings.gradle.kts", "settings.gradle");
  }

  @Override
  public List<String> names(Path folder) {
    String name =
        find(ROOT_NAME, script(folder, "settings")).orElse(String.valueOf(folder.getFileName()));
    return Stream.concat(Stream.of(name), find(APPLICATION_NAME, script(folder, "build")).stream())
        .toList();
  }

  @Override
  public List<String> entryPoints(Path folder) {
    String build = withPluginIds(folder);
    boolean runnable = APPLICATION.matcher(build).find() || BUNDLE.matcher(build).find();
    return runnable
        ? List.of(find(APPLICATION_NAME, build).orElse(names(folder).get(0)))
        : List.of();
  }

  @Override
  public boolean isRunBy(String runner) {
    return runner.matches("java|gradlew?");
  }

  @Override
  public BuildRecipe recipe(Path folder, @Nullable String entry, BuildChoice choice, Host host) {
    String name = EntryPoints.choose(folder, "application", entryPoints(folder), entry, List.of());
    String script = withPluginIds(folder);
    boolean application = APPLICATION.matcher(script).find();
    boolean shadow = !application && SHADOW.matcher(script).find();
    List<String> build = new ArrayList<>(Jvm.buildTool(folder, "gradlew", "gradle", host));
    build.addAll(List.of("--no-daemon", "--quiet", application ? "installDist" : "assemble"));
    if (shadow) {
      // Before Shadow 9, assemble leaves it out.
      build.add("shadowJar");
    }
    Path java = Jvm.java(host);
    return new BuildRecipe(
        List.of(new BuildRecipe.Step(folder, build)),
        built -> application ? ofScript(folder, name, host) : ofJar(folder, name, shadow, java));
  }

  private static BuiltServer ofScript(Path folder, String name, Host host) {
    boolean batch = host.os() == Os.WINDOWS;
    Path expected =
        folder.resolve("build/install/" + name + "/bin/" + name + (batch ? ".bat" : ""));
    // The build script is a program, and may have computed another name.
    List<Path> scripts = new ArrayList<>(List.of(expected));
    for (Path install : FileContents.list(folder.resolve("build/install"))) {
      scripts.addAll(FileContents.list(install.resolve("bin")));
    }
    scripts.removeIf(file -> !Files.exists(file) || file.toString().endsWith(".bat") != batch);
    Path script = scripts.isEmpty() ? expected : scripts.get(0);
    // The script looks for Java by this variable, which not every agent passes on.
    Map<String, String> env =
        host.variable("JAVA_HOME").map(home -> Map.of("JAVA_HOME", home)).orElse(Map.of());
    Path libraries = script.resolveSibling("../lib").normalize();
    return BuiltServer.ofBuilt(libraries, script).withEnv(env);
  }

  private static BuiltServer ofJar(Path folder, String name, boolean shadow, Path java) {
    Path build = folder.resolve("build");
    Path newest =
        Jvm.runnableJar(build.resolve("libs"), build.resolve("quarkus-app"), build)
            .orElse(build.resolve("libs/" + name + ".jar"));
    // The jar without the dependencies names the main class too, and may be the newer.
    Path whole = newest.resolveSibling(newest.getFileName().toString().replace(".jar", "-all.jar"));
    Path jar = shadow && Files.exists(whole) ? whole : newest;
    return BuiltServer.ofBuilt(jar, java, "-jar", jar);
  }

  /** The build script, with the ids that its plugins have in the version catalog. */
  private static String withPluginIds(Path folder) {
    String script = script(folder, "build");
    Matcher uses = ALIAS.matcher(script);
    if (!uses.find()) {
      return script;
    }
    Map<String, String> ids = new HashMap<>();
    for (Path above : GitLayout.upToRoot(folder)) {
      Value catalog = Manifest.readOrEmpty(above.resolve("gradle/libs.versions.toml"));
      for (Map.Entry<String, Value> plugin : catalog.get("plugins").members().entrySet()) {
        String alias = plugin.getKey().replaceAll("[-_]", ".");
        Value id = plugin.getValue().get("id").or(plugin.getValue());
        id.string().ifPresent(text -> ids.putIfAbsent(alias, text.replaceFirst(":.*", "")));
      }
    }
    return uses.replaceAll(
        use -> Matcher.quoteReplacement(ids.getOrDefault(use.group(1), use.group())));
  }

  private static String script(Path folder, String name) {
    return FileContents.readOrEmpty(folder.resolve(name + ".gradle.kts"))
        + FileContents.readOrEmpty(folder.resolve(name + ".gradle"));
  }

  private static Optional<String> find(Pattern pattern, String script) {
    return pattern.matcher(script).results().map(match -> match.group(1)).findFirst();
  }
}
