package dev.mcpswap.command.inspect;

import dev.mcpswap.agent.entry.RemoteShape;
import dev.mcpswap.checkout.build.Builder;
import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.config.plan.State;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.cmdline.Bridge;
import dev.mcpswap.host.Host;
import dev.mcpswap.launch.Launches;
import dev.mcpswap.launch.Target;
import dev.mcpswap.launch.TargetFinder;
import dev.mcpswap.launch.Transport;
import dev.mcpswap.launch.source.CheckoutCleaner;
import dev.mcpswap.launch.source.Consent;
import dev.mcpswap.launch.source.HeldChoices;
import dev.mcpswap.launch.source.Questions;
import dev.mcpswap.launch.source.Source;
import dev.mcpswap.launch.source.SourceSpec;
import dev.mcpswap.launch.start.Handover;
import dev.mcpswap.launch.start.Launch;
import dev.mcpswap.launch.start.LaunchResolver;
import dev.mcpswap.server.channel.Endpoint;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A source that mcpswap starts for itself, with nothing swapped.
 *
 * @param target the entry whose arguments and env it gets; null if no agent has one
 */
record Inspected(
    Services services, Selection selection, State state, Source source, @Nullable Target target) {
  /** Finds the code and the entry. Runs nothing. */
  static Inspected find(
      Services services, Selection selection, SourceSpec spec, CheckoutCleaner cleaner) {
    State state = State.EMPTY;
    try {
      state = services.store().readState();
    } catch (Problem unreadable) {
      services.progress().warn(unreadable.getMessage());
    }
    // It starts only now, so there is nothing to follow, and this is the commit that is agreed to.
    Source source = Source.open(services, selection, spec.pinned(), state, cleaner);
    // This refuses a command that would not run the code, which is the fault of no entry.
    Source alone = new HeldChoices(source).after(null);
    services.secrets().rememberWords(alone.overrides().arguments());
    Target target = new LendingEntry(services, selection, source, state).find().orElse(null);
    Source chosen = target == null ? alone : target.source();
    return new Inspected(services, selection, state, chosen, target);
  }

  /** Other code, with the same arguments and env. */
  Inspected with(Source other) {
    TargetFinder finder = new TargetFinder(selection, other, state);
    Target moved =
        target == null
            ? null
            : finder.find(new TargetFinder.Location(target.layers(), target.slot()), other);
    return new Inspected(services, selection, state, other, moved);
  }

  /** Such as "demo in claude". */
  Optional<String> entryName() {
    return Optional.ofNullable(target)
        .map(found -> found.slot().server() + " in " + found.agent().name());
  }

  /** What the entry ran before any swap. */
  Optional<Launch> original() {
    return Optional.ofNullable(target).flatMap(launches()::original);
  }

  /** The name that the server has, or would get. */
  String serverName() {
    return target == null ? source.selector().fallbackName() : target.slot().server();
  }

  /** The folder of {@code --in}, or else {@code otherwise}. */
  Path folderOr(Path otherwise) {
    return selection.folder() == null ? otherwise : source.selector().folder();
  }

  /**
   * Returns if a tool may be called: on a server that the user runs, with no restriction lost, or
   * with the user's consent.
   */
  void requireConsentToCall() {
    Questions questions = new Questions(source.spec(), services.progress());
    Optional.ofNullable(target)
        .filter(any -> source.spec().url() == null)
        .flatMap(Target::lostRestrictions)
        .ifPresent(questions::require);
  }

  /** Returns if the code may run in {@code folder}, and be sent so many calls from the log. */
  void requireConsentToRun(Path folder, int loggedCalls) {
    Consent consent = new Consent(source, loggedCalls);
    if (consent.isNeeded()) {
      List<Handover> handovers =
          target == null
              ? List.of(handoverAlone(folder))
              : launches().expected(target).map(launch -> resolver(launch).handover()).stream()
                  .toList();
      consent.obtain(
          Set.of(serverName()),
          handovers,
          headers(Transport.overHttp(source, target).url()).keySet(),
          false);
    }
  }

  /** Builds it unless its build is fresh, and says how to start it in {@code folder}. */
  Endpoint build(Path folder) {
    SourceSpec spec = source.spec();
    if (spec.url() != null) {
      return new Endpoint.Url(spec.url(), headers(spec.url()));
    }
    if (target != null) {
      original().ifPresent(launch -> services.secrets().rememberEntry(launch.effective().entry()));
      services.secrets().rememberEntry(target.current());
    }
    services.secrets().rememberValues(source.overrides().env());
    BuiltServer built =
        source.build(
            target == null ? BuildChoice.DEFAULT : target.rewrite().choice(),
            Builder.Occasion.QUESTION);
    if (built.flaw() != null) {
      throw new Problem(built.flaw() + (source.spec().build() ? "" : "; leave out --no-build"));
    }
    Endpoint endpoint =
        target == null
            ? launches().alone(source, built, folder)
            : endpoint(launches().unwritten(target, built), folder);
    // The user's --env beats a higher layer here, where no agent stands in between.
    Endpoint given =
        endpoint.withProcess(
            command -> new Endpoint.Command(command.words(), command.host().withMore(spec.env())));
    Optional<Bridge> bridge = Transport.expected(source, built, target);
    if (bridge.isEmpty() || !(given instanceof Endpoint.Command command)) {
      return given;
    }
    Host host =
        command
            .host()
            .withMore(Map.of(Bridge.HEADERS, Bridge.linesOf(headers(bridge.get().url()))));
    return Endpoint.over(bridge.get(), new Endpoint.Command(command.words(), host));
  }

  /** The user's, over those that a swap to {@code url} would keep of the entry. */
  private Map<String, String> headers(String url) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    if (target != null) {
      Launch entry =
          Launch.of(target.layers(), target.slot(), target.current().or(target.template()), null);
      headers.putAll(entry.asAgent().headersFor(url));
    }
    headers.putAll(source.spec().headers());
    return headers;
  }

  /** {@code launch}, for an agent that is started in {@code folder}. */
  Endpoint endpoint(Launch launch, Path folder) {
    LaunchResolver resolver = resolver(launch);
    Endpoint endpoint = resolver.withSupplied(resolver.endpoint(folder, services.secrets()));
    String given = source.spec().url();
    return endpoint instanceof Endpoint.Url own
            && given != null
            && RemoteShape.sameOrigin(own.url(), given)
        ? new Endpoint.Url(own.url(), headers(given))
        : endpoint;
  }

  /** What fetched code is compared with starts in the same way, so that only the code differs. */
  private LaunchResolver resolver(Launch launch) {
    SourceSpec spec = source.spec();
    return spec.revision() == null
        ? launch.asAgent()
        : launch.asAgent().forFetchedCode(spec.env().keySet());
  }

  private Handover handoverAlone(Path folder) {
    Endpoint.Command command =
        launches().alone(source, Launches.expected(source, BuildChoice.DEFAULT), folder);
    Set<String> given = source.overrides().env().keySet();
    Map<String, String> inherited = new HashMap<>(command.host().env());
    inherited.keySet().removeAll(given);
    return new Handover(command.words(), given, inherited);
  }

  private Launches launches() {
    return new Launches(services, state);
  }
}
