package dev.mcpswap.launch;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.checkout.watch.BuildVariables;
import dev.mcpswap.checkout.watch.SettingsInEntry;
import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.config.ledger.Ledger;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.ledger.SwapStatus;
import dev.mcpswap.config.plan.SwapRequest;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Origin;
import dev.mcpswap.core.PathText;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Regex;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.cmdline.Bridge;
import dev.mcpswap.core.cmdline.RelayCall;
import dev.mcpswap.core.secrets.Redactor;
import dev.mcpswap.host.FileContents;
import dev.mcpswap.host.Os;
import dev.mcpswap.host.install.Installation;
import dev.mcpswap.launch.rewrite.LaunchRewrite;
import dev.mcpswap.launch.source.Source;
import dev.mcpswap.launch.source.SourceSpec;
import dev.mcpswap.launch.start.Launch;
import dev.mcpswap.splice.json.Json;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts a relay into a swap's entry, and makes the plan that a watching relay goes by.
 *
 * @param bridge null for a server that speaks stdio
 */
public record RelayedSwap(
    Services services, Target target, BuiltServer built, @Nullable Bridge bridge) {
  private static final String MAY_EXPAND = "(?s)[~!].*|.*[$`{*?\\[\"'\\\\].*";

  /** {@code direct}, which writes the launch {@code plain}, with a relay that is only a bridge. */
  SwapRequest unwatched(LaunchRewrite.Rewritten plain, SwapRequest direct) {
    Installation relay = RelayRuntime.forEntries(services.host());
    RelayCall call = RelayCall.unwatched(relay.start(), relay.javaWord(), stateFile());
    return through(call, plain, direct, direct.origin());
  }

  /**
   * {@code unwatched}, which writes the launch {@code plain}, with a relay before that. The entry
   * was {@code original} before any swap.
   */
  SwapRequest watched(LaunchRewrite.Rewritten plain, SwapRequest unwatched, Value original) {
    Origin origin = unwatched.origin();
    Value entry = unwatched.entryFrom(target.current());
    Value env = entry.at(target.agent().cli().dialect().envPath(entry)).or(Value.table());

    // A running relay can be told other words, but only up to the first that has to be expanded.
    // Those that the build gave are spelled so that none is.
    List<String> words = Value.array(plain.serverWords()).stringItems();
    List<String> bridging = bridge == null ? List.of() : bridge.words();
    List<String> literal =
        words.stream()
            .takeWhile(
                word -> built.words().contains(word) || bridging.contains(word) || isPlain(word))
            .toList();

    Value fixed =
        Value.table()
            .with("wrappers", Value.array(target.rewrite().wrappers()))
            .with("rest", Value.strings(words.subList(literal.size(), words.size())))
            .with("env", new Value.Table(new TreeMap<>(env.members())))
            .with("cwd", entry.get("cwd"));
    Installation relay = RelayRuntime.forEntries(services.host());
    RelayCall call =
        new RelayCall(
            relay.start(),
            relay.javaWord(),
            stateFile(),
            RelayCall.digest(target.layers().config().file() + " " + target.slot().path()),
            RelayCall.digest(Json.compact(fixed)),
            literal.size(),
            RelayCall.digest(literal));

    Launch launch = Launch.of(target.layers(), target.slot(), entry, origin);
    List<String> envKeys = List.copyOf(launch.asAgent().handover().envKeys());
    long now = System.currentTimeMillis();
    WatchPlan plan =
        new WatchPlan(
            call.entry(),
            call.surroundings(),
            literal,
            envKeys,
            now,
            subject(origin),
            code(origin),
            settings(plain, original));
    return through(call, plain, unwatched, origin.watched(plan.toValue()));
  }

  private SwapRequest through(
      RelayCall call, LaunchRewrite.Rewritten plain, SwapRequest direct, Origin origin) {
    Set<String> names =
        target.agent().cli().dialect().env(direct.entryFrom(target.current())).keySet();
    if (services.host().os() == Os.WINDOWS) {
      refuseWhatJavaChanges(
          Stream.concat(
                  call.words().stream(), Value.array(plain.serverWords()).stringItems().stream())
              .toList(),
          names);
    } else {
      refuseNamesThatAShellDrops(names);
    }
    return target.request(target.rewritten(built, call.words(), bridge), origin);
  }

  private String stateFile() {
    return FileContents.realPath(services.store().stateFile()).toString();
  }

  /** Whether no agent and no shell could turn a word into something else. */
  private static boolean isPlain(String word) {
    return !Regex.matches(PathText.of(word), MAY_EXPAND);
  }

  private SettingsInEntry settings(LaunchRewrite.Rewritten plain, Value original) {
    SettingsInEntry.From from =
        switch (target.source().overrides().kind()) {
          case NONE -> SettingsInEntry.From.ENTRY;
          case FROM_SETTINGS -> SettingsInEntry.From.SETTINGS;
          case GIVEN, WHOLE_LAUNCH -> SettingsInEntry.From.USER;
        };
    List<String> own = plain.lasting().stringItems();
    boolean isNeeded = from == SettingsInEntry.From.SETTINGS && plain.lasting().isPresent();
    boolean isLiteral = own.stream().allMatch(RelayedSwap::isPlain);
    List<String> given = List.copyOf(target.source().spec().env().keySet());
    List<String> added = new ArrayList<>(target.source().project().settings().env().keySet());
    added.removeIf(
        name ->
            given.contains(name) || target.agent().cli().dialect().env(original).containsKey(name));
    return new SettingsInEntry(
        plain.arguments(), from, isNeeded && isLiteral ? own : null, given, added);
  }

  private WatchPlan.Subject subject(Origin origin) {
    Slot slot = target.slot();
    String folder = target.layers().folder().toString();
    return new WatchPlan.Subject(
        slot.cli(), slot.scope().toString(), slot.server(), origin.repo().toString(), folder);
  }

  private WatchPlan.Code code(Origin origin) {
    Source source = target.source();
    SourceSpec spec = source.spec();
    boolean builds = spec.build() || spec.watch() == SourceSpec.Watch.HELD;
    BuildChoice choice = builds && spec.isOfProject() ? target.rewrite().choice() : null;
    return new WatchPlan.Code(
        source.project().folder(),
        spec.choices().entry(),
        choice,
        choice == null ? List.of() : source.expected(choice).words(),
        BuildVariables.toStore(source.host()),
        origin.cachedCheckout().isEmpty(),
        spec.timeout());
  }

  /** On Windows the agent starts the relay's Java itself. */
  private void refuseWhatJavaChanges(List<String> words, Set<String> names) {
    CharsetEncoder codePage = Charset.forName(System.getProperty("native.encoding")).newEncoder();
    for (int i = 0; i < words.size(); i++) {
      if (words.get(i).contains("*") || !codePage.canEncode(words.get(i))) {
        String why = "Java expands a `*` and loses what is not in the system's code page";
        throw notOnWindows("`" + Redactor.maskWords(words).get(i) + "`, since " + why);
      }
    }
    for (String name : names) {
      if (Regex.matches(name, "(?i)(JAVA_TOOL|JDK_JAVA|_JAVA)_OPTIONS")) {
        throw notOnWindows(name + ", since it would apply to the relay too");
      }
    }
  }

  private Problem notOnWindows(String what) {
    return new Problem("on Windows, " + relay() + " cannot pass on " + what + "; " + wayOut());
  }

  private String relay() {
    return target.source().spec().watches() ? "--watch" : "the bridge to HTTP";
  }

  private String wayOut() {
    return bridge == null
        ? "leave out --watch"
        : "run the server yourself and give --url without --watch";
  }

  /** Elsewhere the relay is started by a shell script. */
  private void refuseNamesThatAShellDrops(Set<String> names) {
    List<String> odd =
        names.stream().filter(name -> !Regex.matches(name, "[A-Za-z_]\\w*")).toList();
    if (!odd.isEmpty()) {
      throw new Problem(
          relay()
              + " cannot pass on the variable "
              + String.join(", ", odd)
              + ", since shells drop a name with other than letters, digits and `_`; rename it, or "
              + wayOut());
    }
  }

  /** Whether the relays that run the entry as it stands will follow {@code swap} by themselves. */
  public static boolean reachesRunningAgents(PendingSwap swap, Ledger before) {
    Origin next = swap.request().origin();
    return next.isWatched()
        && before
            .swapAt(swap.target().slot().path())
            .filter(earlier -> earlier.statusOf(swap.found()) == SwapStatus.ACTIVE)
            .map(earlier -> earlier.writtenAs(swap.found()).origin())
            .filter(Origin::isWatched)
            .filter(origin -> WatchPlan.of(next.watch()).canFollow(WatchPlan.of(origin.watch())))
            .isPresent();
  }

  /** The first line of advice, for the agents that were swapped and those of them that follow. */
  public static String advice(
      List<String> swapped, List<String> following, List<PendingSwap> swaps) {
    boolean builds =
        swaps.stream().allMatch(swap -> swap.request().origin().watch().get("build").isPresent());
    String effect =
        swaps.get(0).launch().isRemote()
            ? "they stay connected when you restart the server"
            : builds
                ? "every call runs the present code"
                : "each edit restarts the server, and builds nothing";
    List<String> others = swapped.stream().filter(cli -> !following.contains(cli)).toList();
    if (others.isEmpty()) {
      return "Running agents get this at their next call.";
    }
    String who = following.isEmpty() ? "Running agents" : String.join(", ", others);
    return who
        + " must restart, or reconnect the server, once"
        + (following.isEmpty() ? "" : "; the others get this at their next call")
        + ". From then on, "
        + effect
        + "; `mcpswap logs` shows what happens.";
  }
}
