package dev.mcpswap.launch;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Problem;
import dev.mcpswap.host.Host;
import dev.mcpswap.launch.rewrite.PublishedArguments;
import dev.mcpswap.launch.source.BuildRequest;
import dev.mcpswap.launch.source.CheckoutCleaner;
import dev.mcpswap.launch.source.MergeBase;
import dev.mcpswap.launch.source.Overrides;
import dev.mcpswap.launch.source.Questions;
import dev.mcpswap.launch.source.ServerSource;
import dev.mcpswap.launch.source.SourceSpec;
import dev.mcpswap.launch.start.Handover;
import dev.mcpswap.server.channel.Endpoint;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The way to start a source without swapping anything: with the registered entry's arguments and
 * env if there is one, and else with no agent and no config at all.
 */
public final class SourceEndpoint {

  private final OpenSource opened;
  private final Services services;
  private final Optional<RegisteredEntry> entry;

  private SourceEndpoint(OpenSource opened, Optional<RegisteredEntry> entry) {
    this.opened = opened;
    this.services = opened.services();
    this.entry = entry;
  }

  /** Finds the code and the entry. Runs nothing. */
  public static SourceEndpoint find(
      Services services, Selection selection, SourceSpec spec, CheckoutCleaner cleaner) {
    State state = State.EMPTY;
    try {
      state = services.store().readState();
    } catch (Problem unreadable) {
      services.progress().warn(unreadable.getMessage());
    }
    OpenSource opened = OpenSource.open(services, selection, spec, state, cleaner);
    return new SourceEndpoint(opened, RegisteredEntry.find(opened));
  }

  /** Finds the commit that this source has in common with a ref. Runs nothing. */
  public MergeBase mergeBase(MergeBase.Request ref, CheckoutCleaner cleaner) {
    return MergeBase.of(ref, source(), opened.spec(), opened.workingTree(), services, cleaner);
  }

  /** The way to start other code with the same arguments and env. */
  public SourceEndpoint with(ServerSource other) {
    OpenSource moved = opened.with(other);
    return new SourceEndpoint(moved, entry.map(found -> found.in(moved)));
  }

  public ServerSource source() {
    return opened.source();
  }

  public Optional<RegisteredEntry> entry() {
    return entry;
  }

  /** Returns if a tool may be called: with no restriction lost, or with the user's consent. */
  public void requireConsentToCall() {
    entry
        .flatMap(found -> found.target().lostRestrictions(opened.spec()))
        .ifPresent(new Questions(opened.spec(), services.progress())::require);
  }

  /** The name that the server has, or would get. */
  public String serverName() {
    return entry.map(found -> found.slot().server()).orElseGet(opened.selector()::fallbackName);
  }

  /** The folder of {@code --in}, or else {@code otherwise}. */
  public Path folderOr(Path otherwise) {
    return opened.selection().folder() == null ? otherwise : opened.selector().folder();
  }

  /** Asks for consent where that is needed, builds, and says how to start it in {@code folder}. */
  public Endpoint build(Path folder) {
    return entry.isPresent() ? buildFor(entry.get(), folder) : buildAlone(folder);
  }

  private Endpoint buildFor(RegisteredEntry registered, Path folder) {
    Target target = registered.target();
    registered.rememberSecrets();
    BuiltServer launch =
        launch(
            opened.buildRequest(List.of(target), opened::ownStart, false),
            target.rewrite().choice());
    Endpoint endpoint = registered.swappedEndpoint(launch, folder);
    target.remarks().forEach(services.progress()::warn);
    return endpoint;
  }

  private Endpoint buildAlone(Path folder) {
    Overrides overrides = opened.overrides();
    Host host = services.host();
    List<String> arguments =
        overrides.kind() == Overrides.Kind.NONE
            ? PublishedArguments.of(opened.selector().identity(), overrides, host.in(folder))
            : overrides.arguments();
    Map<String, String> env = new HashMap<>(opened.spec().surroundings(host).env());
    services.secrets().rememberWords(arguments);
    services.secrets().rememberValues(overrides.env());
    env.keySet().removeAll(overrides.env().keySet());
    Function<BuiltServer, List<String>> words =
        launch -> Stream.concat(launch.words().stream(), arguments.stream()).toList();
    BuildRequest request =
        new BuildRequest(
            Set.of(serverName()),
            expected ->
                List.of(
                    new Handover(
                        words.apply(expected.apply(BuildChoice.DEFAULT)),
                        overrides.env().keySet(),
                        env)),
            false);
    BuiltServer launch = launch(request, BuildChoice.DEFAULT);
    env.putAll(launch.env());
    env.putAll(overrides.env());
    return new Endpoint.Command(words.apply(launch), host.withEnv(env).in(folder));
  }

  private BuiltServer launch(BuildRequest request, BuildChoice choice) {
    BuiltServer launch = source().builder(request).apply(choice);
    if (launch.flaw() != null) {
      throw new Problem(launch.flaw() + (opened.spec().build() ? "" : "; leave out --no-build"));
    }
    return launch;
  }
}
