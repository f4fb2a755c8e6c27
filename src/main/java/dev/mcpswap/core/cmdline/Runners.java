package dev.mcpswap.core.cmdline;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.cmdline.Runner.Role;
import java.util.List;
import java.util.Locale;

/**
 * The runners that are known. An option need not be listed for its entry to be swapped: the lists
 * only settle where options end when the project's name cannot.
 */
final class Runners {
  static final String SHELLS = "(ba|z|da|k)?sh";
  static final String BRIDGES = "mcp-remote(-client)?|mcp-proxy|supergateway";
  private static final String ENGINES = "docker|podman|nerdctl|finch";

  /** Programs that take a command somewhere else, where this machine's paths mean nothing. */
  static final String ELSEWHERE = ENGINES + "|(docker|podman)-compose|ssh|kubectl|wsl";

  /** Programs that are never the server, so that a name after them is taken as a command. */
  static final String WRAPPERS =
      ELSEWHERE
          + "|env|exec|sudo|nohup|nice|timeout|stdbuf|xargs|cmd|powershell|pwsh|fish|op|doppler|infisical|aws-vault"
          + "|dotenv(x|-cli)?|cross-env|direnv|mise|asdf|fnm|volta|nix(-shell)?|conda|(micro)?mamba|pixi|bundle"
          + "|firejail|bwrap|sandbox-exec|dotnet|dnx|swift|dart|mix";

  private static final Runner UVX =
      Runner.of("uv", Role.PACKAGE, "uvx", "")
          .options(
              "--(from|with(-editable|-requirements)?|python(-preference)?|index(-url|-strategy)?"
                  + "|extra(-index-url)?|default-index|directory|project|package|(no-|only-)?group|env-file|constraints?"
                  + "|overrides?|find-links|prerelease|(refresh|reinstall|upgrade)-package|exclude-newer"
                  + "|cache-dir|config-file|link-mode|color|resolution|allow-insecure-host)|-[wpicfP]",
              "--(no-(?!extra|group|.*-package).*|quiet|verbose|isolated|refresh|offline|native-tls|frozen"
                  + "|locked|all-.*|active|reinstall|upgrade|script|module|exact|managed-python)|-[qvnUsm]+")
          .naming("--(from|package)")
          .incidental(
              "--(refresh.*|reinstall.*|upgrade.*|isolated|no-cache|no-project|active|script|module)|-[nUPsm]");

  private static final Runner NPX =
      Runner.of("npx", Role.PACKAGE, "npx|bunx|pnpx", "")
          .options(
              "--(package|registry|cache|prefix|loglevel|userconfig|reporter|dir|cwd|filter|workspace)|-[pCFw]",
              "--(yes|no(-.*)?|quiet|silent|bun|prefer-.*|offline|ignore-.*)|-[yqsb]")
          .naming("--(package|filter|workspace)|-[pFw]")
          .incidental(
              "--(yes|no(-.*)?|quiet|silent|prefer-.*|offline|ignore-.*|registry|cache|loglevel|userconfig)|-[yqs]");

  private static final Runner NODE =
      Runner.of("node", Role.INTERPRETER, "node|nodejs", "")
          .options(
              "--(require|import|(experimental-)?loader|env-file(-if-exists)?|conditions|tsconfig|cwd)|-[rC]",
              "--(experimental-.*|no-.*|enable-.*|trace-.*|use-.*|inspect.*|expose-gc|watch|hot|bun|silent)|-[eb]");

  private static final Runner PYTHON =
      Runner.of("python", Role.INTERPRETER, "(python|pypy)[\\d.]*|py", "")
          .options("-[XW]", "-[uOBEIsSqPbv]*[mc]?|-3");

  private static final Runner DOCKER =
      Runner.of("docker", Role.IMAGE, ENGINES, "(container |compose )?run")
          .options(
              "--(env(-file)?|volumes?(-from)?|mount|name|net(work)?|user(ns)?|workdir|publish|pull|entrypoint|file"
                  + "|platform|label|add-host|cap-(add|drop)|security-opt|memory|cpus|tmpfs|dns|device|restart"
                  + "|hostname|gpus|group-add|log-(driver|opt)|pids-limit|shm-size|ulimit|ipc|pid)|-[it]*[evuwplmhf]",
              "--(rm|interactive|tty|init|read-only|privileged|quiet)|-[itqT]+")
          .incidental("(?!--env-file$).*");

  /** Where several fit a program, the first counts. */
  static final List<Runner> ALL =
      List.of(
          UVX,
          UVX.as(Role.PACKAGE, "uv", "tool run"),
          UVX.as(Role.PYTHON_PROJECT, "uv", "run"),
          Runner.of("pipx", Role.PACKAGE, "pipx", "run")
              .options(
                  "--(spec|python|index-url|pip-args)|-i",
                  "--(no-cache|quiet|verbose|path|system-site-packages)|-[qv]")
              .naming("--spec")
              .incidental("--(no-cache|quiet|verbose)|-[qv]"),
          Runner.of("poetry", Role.PYTHON_PROJECT, "poetry|pdm|pipenv|hatch|rye", "run")
              .options("--(directory|project)|-[CP]", "--quiet|-q")
              .incidental("--quiet|-q"),
          PYTHON,
          PYTHON.as(Role.INTERPRETER, "fastmcp|mcp", "run"),
          NPX,
          NPX.as(Role.PACKAGE, "npm|pnpm|yarn|bun", "dlx|exec|x"),
          NPX.as(Role.TASK, "npm|pnpm|yarn", "run(-script)?"),
          NPX.as(Role.TASK, "npm|pnpm|yarn", ""),
          NODE,
          NODE.as(Role.INTERPRETER, "tsx|bun", "watch|run"),
          NODE.as(Role.INTERPRETER, "tsx|bun|ts-node(-esm|-dev)?|vite-node|nodemon|jiti", ""),
          deno("run|task"),
          deno(""),
          Runner.of("smithery", Role.CATALOGUE, "@smithery/cli|smithery", "run"),
          DOCKER,
          DOCKER.as(Role.CONTAINER, ENGINES, "(container |compose )?exec"),
          Runner.of("java", Role.COMPILED, "java", "")
              .options(
                  "-cp|-classpath|-p|--(class-path|module-path|add-(opens|exports|modules)|source)",
                  "-(jar|m|ea|server|[DX].*|javaagent:.*|agentlib:.*)|--enable-preview")
              .naming("-cp|-classpath|--class-path")
              .incidental("-jar"),
          Runner.of("java", Role.INTERPRETER, "jbang", "run")
              .options("--java", "--(quiet|fresh)|-D.*")
              .incidental("--.*"),
          Runner.of("java", Role.INTERPRETER, "jbang", "")
              .options("--java", "--(quiet|fresh)|-D.*")
              .incidental("--.*"),
          Runner.of("go", Role.COMPILED, "go", "run")
              .options("-(C|tags|ldflags|mod)", "-(race|trimpath|v)")
              .incidental("-v"),
          Runner.of("cargo", Role.COMPILED, "cargo", "run")
              .options(
                  "--(manifest-path|bin|package|features|example|config|profile|target(-dir)?)|-[pF]",
                  "--(quiet|release|locked|offline|frozen|all-features|no-default-features)|-[qr]|\\+.*")
              .naming("--(bin|package)|-p")
              .incidental("--quiet|-q"),
          Runner.of("nix", Role.PACKAGE, "nix", "run").incidental(".*"),
          Runner.of("task", Role.TASK, "pixi|mise", "run")
              .options("--(manifest-path|cd|environment)|-[eC]", ""),
          Runner.of("task", Role.TASK, "mvnw?|gradlew?|make|just", "")
              .options("--(file|directory)|-[fC]|-pl", "--quiet|-[qsB]")
              .naming("-pl"),
          Runner.of(
                  "script",
                  Role.INTERPRETER,
                  SHELLS + "|ruby|perl|php|lua|julia|rscript|elixir|groovy",
                  "")
              .options("", "-[leux]+"));

  private Runners() {}

  private static Runner deno(String subcommands) {
    return Runner.of("deno", Role.INTERPRETER, "deno", subcommands)
        .options("--config|-c", "--(allow-.*|quiet|unstable.*|watch)|-[ARWNESq]+")
        .incidental("--(allow-.*|quiet)|-[ARWNESq]+");
  }

  /**
   * The name by which a word is looked up: without its folder, its version and a Windows ending.
   */
  static String programOf(String word) {
    if (word.endsWith("/tsx/dist/cli.mjs")) {
      return "tsx";
    }
    String name = PackageSpec.withoutVersion(word);
    return name.startsWith("@") ? name : PackageSpec.programName(name).toLowerCase(Locale.ROOT);
  }

  static boolean is(String word, String programs) {
    return Regex.matches(programOf(word), programs);
  }

  static boolean isAny(List<String> words, String programs) {
    return words.stream().anyMatch(word -> is(word, programs));
  }
}
