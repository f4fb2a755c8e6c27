package dev.mcpswap.real;

import static dev.mcpswap.testing.Sandbox.CODEX;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mcpswap.host.ScratchFolder;
import dev.mcpswap.testing.Equipped;
import dev.mcpswap.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The release as users get it, and the scripts of a clone. */
class ReleaseTest extends Equipped {
  private static final String SWAP = "use-local --cli codex,claude --command toy";

  private Run sh(String script, String... parameters) {
    return box.start(
            Stream.concat(Stream.of("bash", "-c", script, "bash"), Stream.of(parameters)).toList())
        .finish();
  }

  private void assertSwapsAndReverts(String launcher) {
    box.server("toy", "");
    box.write(CODEX, "a = 1\n");
    assertThat(sh("\"$1\" " + SWAP, launcher).ok().err()).matches("The server answers: .*\n");
    assertThat(box.read(CODEX)).contains("toy");
    assertThat(sh("\"$1\" revert", launcher).ok().err()).isEmpty();
    assertThat(box.read(CODEX)).isEqualTo("a = 1\n");
  }

  /** Returns the launcher of an installation whose class-data archive Java rejects. */
  private String installWithUnusableClasses() throws IOException {
    String launcher = unpackRelease("tools");
    box.exec(launcher, "--version").ok();
    Path classes = box.root.resolve("tools/lib/mcpswap/mcpswap.jsa");
    Files.delete(classes);
    Files.writeString(classes, "damaged");
    return launcher;
  }

  private void useJdk(int version) {
    if (version == 25) {
      box.env.put("JAVA_HOME", tools("jdk25/lib/jvm").toString());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void theArchiveWorksUnderAPathWithASpace(int jdk) {
    useJdk(jdk);
    String launcher = unpackRelease("my tools");
    assertSwapsAndReverts(launcher);
    // JDK 17 archives no class from a jar whose path has a space.
    String logged = "MCPSWAP_JAVA_OPTIONS=-Xlog:class+load \"$1\" status | grep 'cli.Main '";
    assertThat(sh(logged, unpackRelease("tools")).out()).contains("source: shared");
  }

  @Test
  void anInstallationOutlivesItsCloneAndCanBeRemoved() {
    Path clone = cloneInto(box, "my clone");
    Path prefix = box.root.resolve("my prefix");
    box.exec(clone + "/scripts/install", "--prefix", prefix.toString()).ok();
    assertThat(prefix.resolve("lib/mcpswap/mcpswap.jar"))
        .as("a build elsewhere")
        .hasSameBinaryContentAs(Path.of("target/real/mcpswap.jar"));
    ScratchFolder.deleteTree(clone);

    assertSwapsAndReverts(prefix + "/bin/mcpswap");

    box.exec(box.root + "/upstream/scripts/install", "--uninstall", "--prefix", prefix.toString())
        .ok();
    assertThat(sh("find \"$1\" -type f", prefix.toString()).out()).isEmpty();
  }

  @Test
  void anArchiveOfClassesThatDoesNotFitCostsOnlySpeed() throws IOException {
    String launcher = installWithUnusableClasses();
    assertSwapsAndReverts(launcher);
    useJdk(25);
    assertSwapsAndReverts(launcher);
  }

  @Test
  void unpackingOverAnInstallationRenewsItsArchiveOfClasses() throws IOException {
    String launcher = installWithUnusableClasses();

    unpackRelease("tools");

    String logged = "MCPSWAP_JAVA_OPTIONS=-Xlog:class+load \"$1\" status | grep 'cli.Main '";
    assertThat(sh(logged, launcher).out()).contains("source: shared");
  }

  @Test
  void aCheckoutOutsideAsciiWorksUnderAnyLocaleAndChildrenGetTheCallers() {
    String launcher = unpackRelease("tools");
    box.cwd =
        box.write(
                box.root.resolve("café/.mcpswap.toml"),
                "command = ['"
                    + box.server("toy", "set -- \"$1\" \"${LC_ALL-unset}\"")
                    + "', '{repo}']")
            .getParent();
    box.env.remove("LANG");
    sh("LC_ALL=C \"$1\" use-local --cli codex && \"$1\" use-local --cli codex", launcher).ok();
    assertThat(box.starts(box.root + "/bin/toy"))
        .containsExactly(box.cwd + " C", box.cwd + " unset");
    assertThat(box.read(CODEX)).contains("[mcp_servers.\"café\"]");
  }

  @Test
  void theShellsCompleteCliNamesAndScopes() {
    unpackRelease("tools");
    String share = box.root + "/tools/share";
    String complete =
        ". \"$1\"; COMP_WORDS=(mcpswap status $2 $3); COMP_LINE=\"${COMP_WORDS[*]}\"; COMP_CWORD=3;"
            + " _complete_mcpswap 2>/dev/null; echo ${COMPREPLY[*]}";
    assertThat(sh(complete, share + "/bash-completion/completions/mcpswap", "--cli", "co").out())
        .isEqualTo("codex copilot copilot-jetbrains\n");
    assertThat(sh(complete, share + "/bash-completion/completions/mcpswap", "--scope", "p").out())
        .isEqualTo("project\n");
    String typed =
        "zmodload zsh/zpty; zpty z zsh -f; zpty -w z \"fpath=($1 \\$fpath); autoload compinit;"
            + " compinit -u; mcpswap() { echo got \\$* done; }\"; zpty -w z $'mcpswap status --cli"
            + " gem\\t'; zpty -r z line '*got status*done*'; print -r $line";
    assertThat(
            box.exec("timeout", "60", "zsh", "-fc", typed, "zsh", share + "/zsh/site-functions")
                .out())
        .contains("got status --cli gemini done");
    assertThat(Path.of(share, "man/man1/mcpswap.1")).content().contains("use\\-local", "opencode");
    assertThat(Path.of(share, "doc/mcpswap/THIRD-PARTY.md")).content().contains("picocli");
  }

  @Test
  void aCloneBuildsItselfAndItsRecipesPassArgumentsIntact() throws IOException {
    Path clone = cloneInto(box, "my clone");
    Path link =
        Files.createSymbolicLink(box.root.resolve("link"), Path.of("my clone/scripts/mcpswap"));
    Stream.of("dirname", "find", "readlink", "mkdir", "ln", "touch", "rm", "sh")
        .forEach(name -> box.program(name, "exec /bin/" + name + " \"$@\""));
    assertThat(sh("PATH=\"$2\" \"$1\" detect", link.toString(), box.root + "/bin").expect(1).err())
        .contains("Maven (mvn) was not found");

    Run first = box.exec(link.toString(), "--version").ok();
    assertThat(first.all()).matches("mcpswap [\\d.]+\n");
    box.edit(
        clone + "/src/main/resources/dev/mcpswap/cli/build.properties",
        "version=",
        "version=edited-");
    assertThat(box.exec(link.toString(), "--version").ok().out()).contains("edited-");
    box.edit(clone + "/src/main/resources/dev/mcpswap/cli/build.properties", "edited-", "again-");
    String homeless = "mkdir gone && cd gone && rmdir ../gone && \"$1\" revert && \"$1\" -V";
    assertThat(sh(homeless, link.toString()).ok().out()).contains("Nothing to revert", "again-");

    box.exec(
            "just",
            "--justfile",
            clone + "/justfile",
            "use-local",
            "--cli",
            "codex",
            "--no-preflight",
            "--command",
            "cat",
            "--",
            "a b",
            "it's",
            "*")
        .ok();
    assertThat(box.at(CODEX, "mcp_servers", "demo", "args").stringItems())
        .containsExactly("a b", "it's", "*");
    assertThat(box.exec(clone + "/scripts/demo").ok().out())
        .contains("+ archive", "active", "change survived");
  }
}
