package dev.mcpswap.config.layers;

import static dev.mcpswap.testing.Sandbox.io;
import static dev.mcpswap.testing.Sandbox.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.mcpswap.agent.rows.BuiltInAgents;
import dev.mcpswap.checkout.project.LaunchPaths;
import dev.mcpswap.checkout.project.Project;
import dev.mcpswap.config.store.ConfigCache;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.Os;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Agent paths, layers, projects and links, on a file system in memory. */
class LookupTest {
  private final FileSystem files = Jimfs.newFileSystem(Configuration.unix());
  private final Map<String, String> env = new HashMap<>(Map.of("HOME", "/home/me"));

  @AfterEach
  void close() throws IOException {
    files.close();
  }

  private Path path(String text) {
    return files.getPath(text);
  }

  private void write(String file, String text) {
    io(() -> Files.createDirectories(path(file).getParent()));
    io(() -> Files.writeString(path(file), json(text)));
  }

  private void link(String link, String target) {
    io(() -> Files.createDirectories(path(link).getParent()));
    io(() -> Files.createSymbolicLink(path(link), path(target)));
  }

  private InstalledAgent locate(String cli) {
    return InstalledAgent.locate(
        BuiltInAgents.registry().named(cli).orElseThrow(), new Host(env, path("/work")));
  }

  private List<String> layers(String cli, String folder) {
    return new ConfigLayers(
            locate(cli), path(folder), new Host(env, path("/work")), new ConfigCache(), null)
        .entries("demo").stream()
            .map(entry -> entry + (entry.closedGate() == null ? "" : " (closed)"))
            .toList();
  }

  @ParameterizedTest
  @CsvSource({
    "claude,UNUSED,x,/home/me/.claude.json",
    "claude,CLAUDE_CONFIG_DIR,/other,/other/.claude.json",
    "codex,CODEX_HOME,../relative,/relative/config.toml",
    "codex,CODEX_HOME,~/x,/work/~/x/config.toml",
    "qwen,QWEN_HOME,~/x,/home/me/x/settings.json",
    "gemini,GEMINI_CLI_HOME,/other,/other/.gemini/settings.json",
    "antigravity,XDG_CONFIG_HOME,/other,/home/me/.gemini/config/mcp_config.json"
  })
  void anAgentsPathFollowsItsVariable(String cli, String variable, String value, String config) {
    env.put(variable, value);
    assertThat(locate(cli).config()).isEqualTo(path(config));
  }

  @ParameterizedTest
  @CsvSource({
    "amp,AMP_SETTINGS_FILE,/other",
    "cline,CLINE_MCP_SETTINGS_PATH,/other",
    "cline,CLINE_DATA_DIR,/other/settings/cline_mcp_settings.json",
    "cline,CLINE_DIR,/other/data/settings/cline_mcp_settings.json",
    "crush,CRUSH_GLOBAL_CONFIG,/other/crush.json",
    "droid,FACTORY_HOME_OVERRIDE,/other/.factory/mcp.json",
    "goose,GOOSE_PATH_ROOT,/other/config/config.yaml",
    "kimi,KIMI_CODE_HOME,/other/mcp.json",
    "mcporter,XDG_CONFIG_HOME,/other/mcporter/mcporter.json",
    "openclaw,OPENCLAW_STATE_DIR,/other/openclaw.json",
    "vscode,VSCODE_PORTABLE,/other/user-data/User/mcp.json",
    "zed,FLATPAK_XDG_CONFIG_HOME,/other/zed/settings.json"
  })
  void oneOfSeveralVariablesMovesAConfig(String cli, String variable, String config) {
    env.put(variable, "/other");
    assertThat(locate(cli).config()).isEqualTo(path(config));
  }

  @ParameterizedTest
  @CsvSource({
    "vscode,.config/Code/User/mcp.json,Library/Application"
        + " Support/Code/User/mcp.json,D:/Roaming/Code/User/mcp.json",
    "zed,.config/zed/settings.json,.config/zed/settings.json,D:/Roaming/Zed/settings.json",
    "goose,.config/goose/config.yaml,.config/goose/config.yaml,D:/Roaming/Block/goose/config/config.yaml",
    "claude-desktop,.config/Claude/claude_desktop_config.json,Library/Application"
        + " Support/Claude/claude_desktop_config.json,D:/Roaming/Claude/claude_desktop_config.json",
    "amp,.config/amp/settings.json,.config/amp/settings.json,C:/Users/me/.config/amp/settings.json",
    "warp,.warp/.mcp.json,.warp/.mcp.json,C:/Users/me/.warp/.mcp.json"
  })
  void eachSystemHasItsOwnPath(String cli, String linux, String macOs, String windows)
      throws IOException {
    assertThat(configOn(Os.LINUX, cli, path("/"))).isEqualTo(path("/home/me/" + linux));
    assertThat(configOn(Os.MACOS, cli, path("/"))).isEqualTo(path("/home/me/" + macOs));
    try (FileSystem drives = windows()) {
      assertThat(configOn(Os.WINDOWS, cli, drives.getPath("C:/")))
          .isEqualTo(drives.getPath(windows));
    }
  }

  @Test
  void thePackagedClaudeDesktopsFileIsPreferred() throws IOException {
    try (FileSystem drives = windows()) {
      Path packaged =
          drives.getPath(
              "C:/Users/me/AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json");
      for (Path file :
          List.of(packaged, configOn(Os.WINDOWS, "claude-desktop", drives.getPath("C:/")))) {
        Files.createDirectories(file.getParent());
        Files.createFile(file);
      }
      assertThat(configOn(Os.WINDOWS, "claude-desktop", drives.getPath("C:/"))).isEqualTo(packaged);
    }
  }

  private FileSystem windows() {
    env.putAll(Map.of("USERPROFILE", "C:\\Users\\me", "APPDATA", "D:\\Roaming"));
    return Jimfs.newFileSystem(
        Configuration.windows().toBuilder().setRoots("C:\\", "D:\\").build());
  }

  private Path configOn(Os os, String cli, Path cwd) {
    return InstalledAgent.locate(
            BuiltInAgents.registry().named(cli).orElseThrow(), new Host(env, cwd, null, os))
        .config();
  }

  @Test
  void theFirstCandidateThatExistsIsTheConfigEvenAsADanglingLink() {
    assertThat(locate("opencode").configured()).isFalse();
    write("/home/me/.config/opencode/config.json", "{}");
    link("/home/me/.config/opencode/opencode.json", "/nowhere");
    assertThat(locate("opencode").config())
        .isEqualTo(path("/home/me/.config/opencode/opencode.json"));
    assertThat(locate("opencode").configured()).isTrue();
  }

  @Test
  void layersAreFoundUpToTheRepositorysRootAndKeyedByItsMainTree() {
    String entry = "{'mcpServers':{'demo':{'command':'a'}}}";
    write("/src/main/.git/worktrees/w/commondir", "../..");
    write("/src/linked/.git", "gitdir: ../main/.git/worktrees/w");
    write("/src/linked/.mcp.json", entry);
    write("/src/linked/sub/.mcp.json", entry);
    write(
        "/home/me/.claude.json",
        "{'mcpServers':{'demo':{}},'projects':{'/src/main':" + entry + "}}");
    assertThat(layers("claude", "/src/linked/sub"))
        .containsExactly(
            "mcpServers.demo in /home/me/.claude.json",
            "mcpServers.demo in /src/linked/.mcp.json (closed)",
            "mcpServers.demo in /src/linked/sub/.mcp.json (closed)",
            "projects.\"/src/main\".mcpServers.demo in /home/me/.claude.json");
    write("/home/me/.copilot/config.json", "{'trustedFolders':['/src']}");
    assertThat(layers("copilot", "/src/linked"))
        .containsExactly("mcpServers.demo in /src/linked/.mcp.json");
  }

  @Test
  void aProjectIsFoundFromBelowAndThroughALink() {
    write("/src/notes/pom.xml", "<project><artifactId>notes-mcp</artifactId></project>");
    write("/src/notes/src/deep/x", "");
    write("/src/notes/tools/package.json", "{'name':'tools'}");
    link("/short", "/src/notes");
    Project project = Project.nearest(path("/short/src/deep"));
    assertThat(project.folder()).isEqualTo(path("/src/notes"));
    assertThat(project.defaultServerName()).isEqualTo("notes");
    LaunchPaths paths = new LaunchPaths(env, null, path("/work"), false);
    assertThat(
            project.matcher().find(List.of("java", "-jar", "/short/target/app.jar"), paths, false))
        .isPresent();
    assertThat(project.matcher().find(List.of("node", "/short/tools/index.js"), paths, false))
        .isEmpty();
  }

  @Test
  void aChainOfLinksIsFollowedToAFileThatIsNotThereYet() {
    link("/home/me/.codex", "dot/codex");
    link("/home/me/dot/codex/config.toml", "../common/next");
    link("/home/me/dot/common/next", "/store/new/config.toml");
    assertThat(FileContents.realPath(locate("codex").config()))
        .isEqualTo(path("/store/new/config.toml"));
    link("/a", "/b");
    link("/b", "/a");
    assertThatThrownBy(() -> FileContents.realPath(path("/a/config"))).hasMessageContaining("loop");
  }
}
