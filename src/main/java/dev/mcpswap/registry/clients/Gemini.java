package dev.mcpswap.registry.clients;

import static dev.mcpswap.registry.Condition.LOWERCASE_SERVER;
import static dev.mcpswap.registry.Condition.PLUGIN;
import static dev.mcpswap.registry.Condition.SERVER;
import static dev.mcpswap.registry.Condition.json;
import static dev.mcpswap.registry.ConfigFile.Trait.REJECTS_BYTE_ORDER_MARK;
import static dev.mcpswap.registry.ConfigFile.Trait.REJECTS_EMPTY_FILE;
import static dev.mcpswap.registry.ConfigFile.Trait.REJECTS_TRAILING_COMMAS;
import static dev.mcpswap.registry.Dialect.Trait.NEEDS_STRING_ENV;
import static dev.mcpswap.registry.Dialect.Trait.USES_CWD;
import static dev.mcpswap.registry.Place.EDITED;
import static dev.mcpswap.registry.Place.inFolder;
import static dev.mcpswap.registry.ToolRules.Trait.REJECTS_NULL;
import static java.time.temporal.ChronoUnit.MILLIS;

import dev.mcpswap.registry.CLIInfo;
import dev.mcpswap.registry.Condition;
import dev.mcpswap.registry.Condition.Test;
import dev.mcpswap.registry.Expansion;
import dev.mcpswap.registry.LaunchRules.FirstRequest;
import dev.mcpswap.registry.LaunchRules.Inheritance;
import dev.mcpswap.registry.LaunchRules.StartupLimit;
import dev.mcpswap.registry.Layering.Gate;
import dev.mcpswap.registry.Layering.Layer;
import dev.mcpswap.registry.Layering.Merge;
import dev.mcpswap.registry.Place;
import dev.mcpswap.registry.Place.Plugins;
import dev.mcpswap.registry.ToolRules;
import dev.mcpswap.registry.VariableSource;
import dev.mcpswap.registry.VariableSource.Caller;
import dev.mcpswap.registry.entry.RemoteShape;
import java.util.List;
import java.util.Map;

/** Gemini CLI. */
final class Gemini {
  private static final String SECRET_NAMES =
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
    Place.Machine machine =
        new Place.Machine(
            "/etc/gemini-cli",
            "/Library/Application Support/GeminiCli",
            "/ProgramData/gemini-cli",
            "settings.json");
    Place defaults = systemDefaults("GEMINI_CLI", machine);
    Place system = systemSettings("GEMINI_CLI", machine);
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
            json(
                Place.allOf(defaults, EDITED, project, system),
                Test.LISTS_SERVER,
                "mcp",
                "excluded"),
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
    return Layer.at(
            new Plugins(
                Plugins.Layout.FOLDERS,
                folder,
                enablement,
                List.of(cli + "-extension.json"),
                Map.of(
                    "extensionPath",
                    Plugins.ROOT,
                    "workspacePath",
                    Condition.FOLDER,
                    "/",
                    "/",
                    "pathSeparator",
                    "/"),
                SERVER,
                "run `"
                    + cli
                    + " extensions disable "
                    + PLUGIN
                    + "` (outside your home folder, with --scope workspace)"))
        .unless(json(enablement, Test.EXCLUDES_FOLDER, PLUGIN, "overrides"));
  }
}
