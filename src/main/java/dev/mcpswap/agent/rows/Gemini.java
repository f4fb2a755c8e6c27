package dev.mcpswap.agent.rows;

import static dev.mcpswap.agent.Condition.LOWERCASE_SERVER;
import static dev.mcpswap.agent.Condition.PLUGIN;
import static dev.mcpswap.agent.Condition.SERVER;
import static dev.mcpswap.agent.Condition.json;
import static dev.mcpswap.agent.ConfigFile.Trait.REJECTS_BYTE_ORDER_MARK;
import static dev.mcpswap.agent.ConfigFile.Trait.REJECTS_EMPTY_FILE;
import static dev.mcpswap.agent.ConfigFile.Trait.REJECTS_TRAILING_COMMAS;
import static dev.mcpswap.agent.Dialect.Trait.NEEDS_STRING_ENV;
import static dev.mcpswap.agent.Dialect.Trait.USES_CWD;
import static dev.mcpswap.agent.Place.EDITED;
import static dev.mcpswap.agent.Place.inFolder;
import static dev.mcpswap.agent.ToolRules.Trait.REJECTS_NULL;
import static java.time.temporal.ChronoUnit.MILLIS;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Condition;
import dev.mcpswap.agent.Condition.Test;
import dev.mcpswap.agent.Expansion;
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
import java.util.List;
import java.util.Map;

/** Gemini agent. */
final class Gemini {
  static final String SECRET_NAMES =
      ".*(AUTH|CERT|CREDENTIAL|CREDS|KEY|PASSWD|PASSWORD|PRIVATE|SECRET|TOKEN).*"
          + "|AWS_DEFAULT_REGION|AZURE_(CLIENT|TENANT)_ID|CLIENT_ID|CONNECTION_STRING|DATABASE_URL"
          + "|DB_URI|FIREBASE_PROJECT_ID|GOOGLE_CLOUD_(ACCOUNT|PROJECT)|SLACK_WEBHOOK_URL"
          + "|TWILIO_ACCOUNT_SID";

  /** Keys and certificates, logins in URLs, and the tokens of well-known services. */
  private static final String SECRET_VALUES =
      "(?i)-{5}BEGIN (CERTIFICATE|(EC|OPENSSH|PGP|RSA) PRIVATE KEY)-{5}"
          + "|(ftp|https?|smtp)://[^\\s:]+:[^\\s@]+@"
          + "|(gh[oprsu]|github_pat)_\\w{36}|AIzaSy[\\w-]{33}|AKIA\\p{Alnum}{16}"
          + "|eyJ[\\w-]*\\.[\\w-]*\\.|[rs]k_(live|test)_\\p{Alnum}{24}|xox[abpr]-[\\p{Alnum}-]";

  private static final String LOADS_CODE =
      "(?i)BASH_ENV|CLASSPATH|CORECLR_(ENABLE_PROFILING|PROFILER_PATH)|DOTNET_STARTUP_HOOKS"
          + "|DYLD_(FORCE_FLAT_NAMESPACE|INSERT_LIBRARIES|(FALLBACK_)?(FRAMEWORK|LIBRARY)_PATH)"
          + "|ELECTRON_RUN_AS_NODE|ENV|(JAVA_TOOL|_JAVA|_FORCE_NODE)_OPTIONS"
          + "|LD_(AUDIT|DEBUG|LIBRARY_PATH|PRELOAD|PROFILE)|NODE_(CLI_FLAGS|OPTIONS|PATH)"
          + "|PERL5(DB|LIB|OPT)|PYTHON(PATH|STARTUP)|RUBY(LIB|OPT)";

  private Gemini() {}

  static CLIInfo row() {
    Place.User file = Place.under("GEMINI_CLI_HOME", "", ".gemini/settings.json");
    Place.User enablement = file.sibling(".gemini/mcp-server-enablement.json");
    Place project = inFolder(".gemini/settings.json");
    Place.Machine machine = Place.machine("gemini-cli", "GeminiCli", "settings.json");
    Place defaults = systemDefaults("GEMINI_CLI", machine);
    Place system = systemSettings("GEMINI_CLI", machine);
    Place merged = Place.allOf(defaults, EDITED, project, system);
    Layer extensions = extensions("gemini", file.sibling(".gemini/extensions"));
    return CLIInfo.named("gemini", file)
        .fileTraits(REJECTS_TRAILING_COMMAS, REJECTS_BYTE_ORDER_MARK, REJECTS_EMPTY_FILE)
        .remote(RemoteShape.TYPED.winning("httpUrl", "url"))
        .entryTraits(USES_CWD, NEEDS_STRING_ENV)
        .expansion(Expansion.SHELL_AND_ENV_AGAIN)
        .variables(
            VariableSource.dotEnv(
                List.of(".gemini/.env", ".env"),
                file.sibling(".gemini/.env"),
                file.sibling(".env")),
            Caller.ALL)
        .inheritance(
            Inheritance.of("(?is)(GEMINI_CLI|GIT_CONFIG)_.*|(?!(" + SECRET_NAMES + ")$).*")
                .unlessValueHas(SECRET_VALUES)
                .ignoringInEntries(LOADS_CODE))
        .tools(
            ToolRules.checking(".*", REJECTS_NULL).naming("mcp_" + SERVER + "_", 63).refreshing())
        .firstRequest(FirstRequest.INITIALIZE)
        .startupLimit(StartupLimit.key(600, "timeout", MILLIS))
        .layers(
            extensions.merging(Merge.UNDERLIES),
            Layer.at(defaults),
            Layer.EDITED,
            Layer.at(project),
            Layer.at(system))
        .vetoes(
            json(merged, Test.LISTS_SERVER, "mcp", "excluded"),
            json(defaults, Test.OMITS_SERVER, "mcp", "allowed"),
            json(EDITED, Test.OMITS_SERVER, "mcp", "allowed"),
            json(project, Test.OMITS_SERVER, "mcp", "allowed"),
            json(system, Test.OMITS_SERVER, "mcp", "allowed"),
            json(enablement, Test.IS_FALSE, LOWERCASE_SERVER, "enabled"))
        .folderTrust(
            Gate.trust(
                json(new Place.Inline("GEMINI_CLI_TRUST_WORKSPACE"), Test.IS_TRUE),
                json(EDITED, Test.IS_FALSE, "security", "folderTrust", "enabled"),
                json(file.sibling(".gemini/trustedFolders.json"), Test.TRUSTS_FOLDER)))
        .scriptedRun(scriptedRun())
        .loginVariables("GEMINI_API_KEY", "GOOGLE_API_KEY")
        .build();
  }

  // The rest also serves Qwen Code, which began as a fork.

  static Place systemSettings(String prefix, Place.Machine otherwise) {
    return Place.firstOf(new Place.Named(prefix + "_SYSTEM_SETTINGS_PATH", ""), otherwise);
  }

  static Place systemDefaults(String prefix, Place.Machine beside) {
    return Place.firstOf(
        new Place.Named(prefix + "_SYSTEM_DEFAULTS_PATH", ""),
        new Place.Named(prefix + "_SYSTEM_SETTINGS_PATH", "../system-defaults.json"),
        beside.sibling("system-defaults.json"));
  }

  static Layer extensions(String cli, Place.User folder) {
    Place enablement = folder.sibling(folder.file() + "/extension-enablement.json");
    Map<String, String> variables =
        Map.ofEntries(
            Map.entry("extensionPath", Plugins.ROOT),
            Map.entry("workspacePath", Condition.FOLDER),
            Map.entry("/", "/"),
            Map.entry("pathSeparator", "/"));
    String disable = "`" + cli + " extensions disable " + PLUGIN + "`";
    String switchOff = "run " + disable + " (outside your home folder, with --scope workspace)";
    List<String> manifests = List.of(cli + "-extension.json");
    Place plugins =
        new Plugins(
            Plugins.Layout.FOLDERS, folder, enablement, manifests, variables, SERVER, switchOff);
    return Layer.at(plugins).unless(json(enablement, Test.EXCLUDES_FOLDER, PLUGIN, "overrides"));
  }

  /** Naming a model spares a request to choose one. */
  private static ScriptedRun scriptedRun() {
    return ScriptedRun.of(
            "-m gemini-2.5-pro --yolo -p <prompt>",
            "GOOGLE_GEMINI_BASE_URL=<url> GEMINI_API_KEY=<key> GEMINI_CLI_TRUST_WORKSPACE=true"
                + " GEMINI_CLI_NO_RELAUNCH=true GEMINI_CLI_SYSTEM_SETTINGS_PATH=<config>.none")
        .withSettings(
            """
            {"security": {"auth": {"selectedType": "gemini-api-key"}},
             "privacy": {"usageStatisticsEnabled": false}, "general": {"enableAutoUpdate": false}}
            """);
  }
}
