package dev.mcpswap.agent.rows;

import static dev.mcpswap.agent.ConfigFile.Trait.APPROVES_EACH_LAUNCH;
import static dev.mcpswap.agent.ConfigFile.Trait.LOCK_FOLDER;
import static dev.mcpswap.agent.ConfigFile.Trait.REJECTS_COMMENTS;
import static dev.mcpswap.agent.ConfigFile.Trait.REJECTS_TRAILING_COMMAS;
import static dev.mcpswap.agent.Dialect.Trait.JOINS_ARGS;
import static dev.mcpswap.agent.Dialect.Trait.NEEDS_ARGS;
import static dev.mcpswap.agent.Dialect.Trait.NEEDS_STRING_ENV;
import static dev.mcpswap.agent.Dialect.Trait.NEEDS_TYPE;
import static dev.mcpswap.agent.Dialect.Trait.NEEDS_VALID_TYPES;
import static dev.mcpswap.agent.Dialect.Trait.TYPE_DECIDES;
import static dev.mcpswap.agent.Dialect.Trait.USES_CWD;
import static dev.mcpswap.agent.Dialect.Trait.WRITES_ARGS;
import static dev.mcpswap.agent.Dialect.Trait.WRITES_TYPE;
import static dev.mcpswap.agent.LaunchRules.FirstRequest.INITIALIZE;
import static dev.mcpswap.agent.Place.firstOf;
import static dev.mcpswap.agent.Place.inFolder;
import static dev.mcpswap.agent.Place.inFolderOrAbove;
import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.SECONDS;

import dev.mcpswap.agent.CLIInfo;
import dev.mcpswap.agent.Condition;
import dev.mcpswap.agent.Expansion;
import dev.mcpswap.agent.LaunchRules.Inheritance;
import dev.mcpswap.agent.LaunchRules.StartupLimit;
import dev.mcpswap.agent.Layering.Gate;
import dev.mcpswap.agent.Layering.Layer;
import dev.mcpswap.agent.Layering.Merge;
import dev.mcpswap.agent.Place;
import dev.mcpswap.agent.Place.Named;
import dev.mcpswap.agent.Reload;
import dev.mcpswap.agent.entry.RemoteShape;
import dev.mcpswap.agent.entry.Shape;
import dev.mcpswap.core.Format;
import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Value;

/** Coding agents for the terminal that have few habits each. */
final class TerminalAgents {
  private static final String DROPPED_BY_GOOSE =
      "(?i)PATH(EXT)?|SYSTEMROOT|WINDIR|LD_(LIBRARY_PATH|PRELOAD|AUDIT|DEBUG|BIND_NOW|ASSUME_KERNEL)|DYLD_(LIBRARY_PATH|INSERT_LIBRARIES|FRAMEWORK_PATH)|PYTHON(PATH|HOME)|NODE_OPTIONS|RUBYOPT|GEM_(PATH|HOME)|CLASSPATH|GO111MODULE|GOROOT|APPINIT_DLLS|SESSIONNAME|COMSPEC|TE?MP|LOCALAPPDATA|USERPROFILE|HOME(DRIVE|PATH)";

  private TerminalAgents() {}

  static CLIInfo amp() {
    Place given = new Named("AMP_SETTINGS_FILE", "");
    Place file = firstOf(given, Place.xdgConfig("amp/settings.json"));
    Condition approval =
        Condition.json(Place.EDITED, Condition.Test.RULES_APPROVE, "amp.mcpTrustedServers");
    Gate approved = Gate.until("it is approved with `amp mcp approve`", approval).shadowing();
    return CLIInfo.named("amp", file)
        .candidates(file, firstOf(given, Place.xdgConfig("amp/settings.jsonc")))
        .containers(KeyPath.of("amp.mcpServers"))
        .fileTraits(APPROVES_EACH_LAUNCH)
        .remote(RemoteShape.PLAIN.winning("url"))
        .expansion(Expansion.BRACED)
        .firstRequest(INITIALIZE)
        .layers(Layer.EDITED, Layer.at(inFolder(".amp/settings.json")).behind(approved))
        .build();
  }

  static CLIInfo auggie() {
    return CLIInfo.named("auggie", Place.home(".augment/settings.json"))
        .shape(Shape.of(Shape.Form.SHELL_LINE))
        .remote(RemoteShape.TYPED.winning("url"))
        .switchedOffBy("disabled", true)
        .entryTraits(WRITES_TYPE, USES_CWD)
        .expansion(Expansion.BRACED_OR_FAIL)
        .inheritance(Inheritance.FEW)
        .firstRequest(INITIALIZE)
        .layers(
            Layer.EDITED,
            Layer.at(Place.atRoot(".augment/settings.json").movedBy("AUGMENT_WORKSPACE_ROOT")),
            Layer.at(
                Place.atRoot(".augment/settings.local.json").movedBy("AUGMENT_WORKSPACE_ROOT")),
            Layer.at(
                new Place.Machine(
                    "/etc/augment", "/etc/augment", "/ProgramData/augment", "settings.json")))
        .build();
  }

  static CLIInfo cline() {
    String name = "settings/cline_mcp_settings.json";
    Place file =
        firstOf(
            new Named("CLINE_MCP_SETTINGS_PATH", ""),
            new Named("CLINE_DATA_DIR", name),
            Place.under("CLINE_DIR", ".cline", "data/" + name));
    return CLIInfo.named("cline", file)
        .fileTraits(LOCK_FOLDER, REJECTS_COMMENTS, REJECTS_TRAILING_COMMAS)
        .shape(Shape.PLAIN.nestedIn("transport"))
        .remote(RemoteShape.of("url", "streamableHttp"))
        .switchedOffBy("disabled", true)
        .entryTraits(WRITES_TYPE, TYPE_DECIDES, USES_CWD)
        .firstRequest(INITIALIZE)
        .startupLimit(StartupLimit.key(10, "timeout", SECONDS))
        .build();
  }

  static CLIInfo crush() {
    Place file =
        firstOf(
            new Named("CRUSH_GLOBAL_CONFIG", "crush.json"), Place.xdgConfig("crush/crush.json"));
    Place machine = new Place.Machine("/etc/crush", "/etc/crush", "", "crush.json");
    Place data =
        firstOf(
            new Named("CRUSH_GLOBAL_DATA", "crush.json"),
            new Named("XDG_DATA_HOME", "crush/crush.json"),
            Place.exceptOnWindows(
                Place.home(".local/share/crush/crush.json"),
                Place.localAppData("crush/crush.json")));
    return CLIInfo.named("crush", file)
        .containers(KeyPath.of("mcp"))
        .fileTraits(REJECTS_COMMENTS, REJECTS_TRAILING_COMMAS)
        .remote(RemoteShape.TYPED)
        .switchedOffBy("disabled", true)
        .entryTraits(WRITES_TYPE, NEEDS_TYPE, TYPE_DECIDES, JOINS_ARGS)
        .expansion(Expansion.SHELL_AND_COMMANDS)
        .firstRequest(INITIALIZE)
        .startupLimit(StartupLimit.key(10, "timeout", SECONDS))
        .layers(
            Layer.at(Place.exceptOnWindows(machine, Place.allOf())),
            Layer.EDITED,
            Layer.at(data),
            Layer.at(inFolderOrAbove("crush.json")),
            Layer.at(inFolderOrAbove(".crush.json")),
            Layer.at(new Place.Project(".crush/crush.json", Place.Reach.NEAREST)))
        .merge(Merge.DEEP)
        .unknown("what a crushrc adds")
        .build();
  }

  static CLIInfo droid() {
    return CLIInfo.named("droid", Place.under("FACTORY_HOME_OVERRIDE", "", ".factory/mcp.json"))
        .fileTraits(REJECTS_TRAILING_COMMAS)
        .remote(RemoteShape.TYPED)
        .switchedOffBy("disabled", true)
        .entryTraits(WRITES_TYPE, TYPE_DECIDES)
        .expansion(Expansion.BRACED_IN_ENV)
        .firstRequest(INITIALIZE)
        .layers(Layer.EDITED, Layer.at(inFolderOrAbove(".factory/mcp.json")))
        .build();
  }

  static CLIInfo goose() {
    Place usual = Place.xdgConfig("goose/config.yaml");
    Place file =
        firstOf(
            new Named("GOOSE_PATH_ROOT", "config/config.yaml"),
            Place.exceptOnWindows(usual, Place.appData("Block/goose/config/config.yaml")));
    Value required = Value.table().with("enabled", Value.of(true)).with("name", Condition.SERVER);
    return CLIInfo.named("goose", file)
        .format(Format.YAML)
        .containers(KeyPath.of("extensions"))
        .shape(
            Shape.PLAIN
                .withKeys("cmd", "envs", "cwd")
                .withSynonym("envs", "env")
                .requiring(required))
        .remote(RemoteShape.of("uri", "streamable_http").withKeys("uri", "headers"))
        .switchedOffBy("enabled", false)
        .entryTraits(
            WRITES_TYPE,
            NEEDS_TYPE,
            TYPE_DECIDES,
            WRITES_ARGS,
            NEEDS_ARGS,
            NEEDS_STRING_ENV,
            NEEDS_VALID_TYPES,
            USES_CWD)
        .inheritance(Inheritance.ALL.ignoringInEntries(DROPPED_BY_GOOSE))
        .firstRequest(INITIALIZE)
        .startupLimit(StartupLimit.key(300, "timeout", SECONDS))
        .build();
  }

  static CLIInfo kimi() {
    Gate trusted = Gate.unseenTrust();
    return CLIInfo.named("kimi", Place.under("KIMI_CODE_HOME", ".kimi-code", "mcp.json"))
        .fileTraits(REJECTS_COMMENTS, REJECTS_TRAILING_COMMAS)
        .remote(
            RemoteShape.TYPED
                .typedBy("transport")
                .withKeys("url", "transport", "headers", "auth", "bearerTokenEnvVar"))
        .switchedOffBy("enabled", false)
        .entryTraits(TYPE_DECIDES, USES_CWD)
        .firstRequest(INITIALIZE)
        .startupLimit(StartupLimit.key(30, "startupTimeoutMs", MILLIS))
        .layers(
            Layer.EDITED,
            Layer.at(Place.atRoot(".mcp.json")).behind(trusted),
            Layer.at(inFolder(".kimi-code/mcp.json")).behind(trusted))
        .reload(Reload.BY_ITSELF)
        .build();
  }

  static CLIInfo qoder() {
    return CLIInfo.named("qoder", Place.under("QODER_CONFIG_DIR", ".qoder", "settings.json"))
        .binary("qodercli")
        .remote(RemoteShape.TYPED)
        .switchedOffBy("disabled", true)
        .entryTraits(USES_CWD)
        .expansion(Expansion.SHELL_WITH_DEFAULTS)
        .inheritance(Inheritance.of("(?is)(?!(" + Gemini.SECRET_NAMES + ")$).*"))
        .layers(
            Layer.EDITED,
            Layer.at(inFolder(".qoder/settings.json")),
            Layer.at(inFolder(".qoder/settings.local.json")),
            Layer.at(inFolder(".mcp.json")))
        .unknown("which of a project's servers you have approved")
        .build();
  }
}
