package dev.mcpswap.agent.rows;

import static dev.mcpswap.agent.Condition.FOLDER;
import static dev.mcpswap.agent.Condition.PLUGIN;
import static dev.mcpswap.agent.Condition.SERVER;
import static dev.mcpswap.agent.Condition.toml;
import static dev.mcpswap.agent.Dialect.Trait.STRICT;
import static dev.mcpswap.agent.Dialect.Trait.USES_CWD;
import static dev.mcpswap.agent.Place.EDITED;
import static dev.mcpswap.agent.Place.inFolderOrAbove;
import static java.time.temporal.ChronoUnit.SECONDS;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Condition.Test;
import dev.mcpswap.agent.LaunchRules.FirstRequest;
import dev.mcpswap.agent.LaunchRules.Inheritance;
import dev.mcpswap.agent.LaunchRules.StartupLimit;
import dev.mcpswap.agent.Layering.Gate;
import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.Layering.Merge;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.Place.Plugins;
import dev.mcpswap.agent.ScriptedRun;
import dev.mcpswap.agent.ToolRules;
import dev.mcpswap.agent.VariableSource;
import dev.mcpswap.agent.VariableSource.Caller;
import dev.mcpswap.agent.entry.RemoteShape;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import java.util.List;
import java.util.Map;

/** Codex. */
final class Codex {
  private static final String PASSED_ON =
      "HOME|LANG|LC_ALL|LOGNAME|PATH|SHELL|TERM|TMPDIR|TZ|USER|__CF_USER_TEXT_ENCODING"
          + "|BUNDLE_SSL_CA_CERT|CARGO_HTTP_CAINFO|CODEX_CA_CERTIFICATE|CURL_CA_BUNDLE"
          + "|GIT_SSL_CAINFO|NODE_EXTRA_CA_CERTS|NPM_CONFIG_CAFILE|npm_config_cafile|PIP_CERT"
          + "|REQUESTS_CA_BUNDLE|SSL_CERT_FILE";

  private Codex() {}

  static CLIInfo row() {
    Gate trusted = Gate.trust(toml(EDITED, Test.IS_TRUSTED, "projects", FOLDER, "trust_level"));
    Place.User file = Place.under("CODEX_HOME", ".codex", "config.toml");
    Place.Machine system =
        new Place.Machine("/etc/codex", "/etc/codex", "/ProgramData/OpenAI/Codex", "config.toml");
    Place managed = system.sibling("managed_config.toml");
    return CLIInfo.named("codex", file)
        .format(Format.TOML)
        .containers(KeyPath.of("mcp_servers"))
        .remote(
            RemoteShape.PLAIN
                .withKeys(
                    "url",
                    "bearer_token_env_var",
                    "http_headers",
                    "env_http_headers",
                    "http_headers_helper",
                    "oauth",
                    "oauth_resource",
                    "auth")
                .headersAt("http_headers"))
        .switchedOffBy("enabled", false)
        .entryTraits(STRICT, USES_CWD)
        .variables(Caller.ALL, VariableSource.substitutingDotEnv(file.sibling(".env")))
        .inheritance(Inheritance.of(PASSED_ON).andListedUnder("env_vars"))
        .tools(
            ToolRules.checkingAllBut(
                    "inputSchema.(type|properties.+)|outputSchema.+|execution.*",
                    ToolRules.Trait.REJECTS_FLAWED_DISCOVERY)
                .naming("mcp__" + SERVER + "__", 128)
                .refreshingBut(
                    ToolRules.LISTS_ONCE
                        + ", unless its config has `features.mcp_tool_list_changed = true`"))
        .serverNames("[\\w.:@/-]+")
        .firstRequest(FirstRequest.DISCOVER)
        .startupLimit(StartupLimit.key(30, "startup_timeout_sec", SECONDS))
        .layers(
            plugins(file, Place.allOf(system, EDITED, managed)),
            Layer.at(system),
            Layer.EDITED,
            Layer.at(file.sibling("*.config.toml"))
                .behind(Gate.until("codex is given that --profile")),
            Layer.at(inFolderOrAbove(".codex/config.toml")).behind(trusted),
            Layer.at(managed))
        .vetoes(toml(system.sibling("requirements.toml"), Test.LACKS_IDENTITY, "mcp_servers"))
        .merge(Merge.DEEP)
        .scriptedRun(scriptedRun())
        .loginVariables("OPENAI_API_KEY")
        .build();
  }

  private static Layer plugins(Place.User beside, Place settings) {
    return Layer.at(
            new Plugins(
                Plugins.Layout.VERSIONED,
                beside.sibling("plugins/cache"),
                settings,
                List.of(".codex-plugin/plugin.json", ".claude-plugin/plugin.json"),
                Map.of(),
                SERVER,
                "set `enabled = false` for " + PLUGIN + " under `plugins`"))
        .unless(
            toml(settings, Test.IS_FALSE, "plugins", PLUGIN, "enabled"),
            toml(settings, Test.IS_FALSE, "plugins", PLUGIN, "mcp_servers", SERVER, "enabled"))
        .merging(Merge.REPLACE);
  }

  /** Without the long grace, it asks the model while a server is still starting. */
  private static ScriptedRun scriptedRun() {
    return ScriptedRun.of("exec --skip-git-repo-check <prompt>", "SCRIPTED_KEY=<key>")
        .withSettings(
            """
            {"model": "scripted", "model_provider": "scripted", "approval_policy": "never",
             "model_providers": {"scripted": {"name": "scripted", "base_url": "<url>/v1",
               "wire_api": "responses", "env_key": "SCRIPTED_KEY"}},
             "mcp_optional_startup_grace_ms": 60000, "check_for_update_on_startup": false,
             "analytics": {"enabled": false}, "features": {"plugins": false, "apps": false}}
            """)
        .withEntry("{\"default_tools_approval_mode\": \"approve\"}");
  }
}
