package dev.mcpswap.launch;

import dev.mcpswap.agent.Dialect;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.config.layers.InstalledAgent;
import dev.mcpswap.config.ledger.Slot;
import dev.mcpswap.config.select.Selection;
import dev.mcpswap.config.select.Services;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.launch.start.LaunchResolver;
import dev.mcpswap.server.channel.Endpoint;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The one entry whose arguments and env a server gets when mcpswap starts it for itself. */
public final class RegisteredEntry {
  private final Target target;
  private final OpenSource opened;
  private final Value original;

  private RegisteredEntry(Target target, OpenSource opened) {
    this.target = target;
    this.opened = opened;
    this.original = target.unswapped(opened.state());
  }

  /**
   * The first agent's entry that the user made, else the first that a swap added. Throws if there
   * is only one that cannot be used: a server must not run without its restrictions by accident.
   */
  static Optional<RegisteredEntry> find(OpenSource opened) {
    TargetFinder finder = opened.newFinder();
    List<RegisteredEntry> addedBySwaps = new ArrayList<>();
    List<String> refusals = new ArrayList<>();
    for (InstalledAgent agent : agents(opened.selection(), opened.services())) {
      try {
        Target target = finder.find(finder.locate(agent, true));
        RegisteredEntry entry = new RegisteredEntry(target, opened);
        if (entry.hasOriginal()) {
          return Optional.of(entry);
        } else if (entry.dialect().hasLaunch(entry.current())) {
          addedBySwaps.add(entry);
        }
      } catch (Problem problem) {
        String reason = agent.name() + ": " + problem.getMessage();
        if (isReadable(agent, opened.services())) {
          refusals.add(reason);
        } else {
          opened.services().progress().warn(reason);
        }
      }
    }
    if (addedBySwaps.isEmpty() && !refusals.isEmpty()) {
      throw new Problem(
          "cannot tell which arguments and env the server is to get; choose an entry with --server"
              + " and --cli",
          refusals);
    }
    return addedBySwaps.stream().findFirst();
  }

  /** No agent is started, so one that is not on PATH serves too, after those that are. */
  private static List<InstalledAgent> agents(Selection selection, Services services) {
    return selection.clis().isEmpty()
        ? selection.configuredAgents(services).stream()
            .sorted(Comparator.comparing(agent -> agent.whyNotATarget().isPresent()))
            .toList()
        : selection.agents(services);
  }

  private static boolean isReadable(InstalledAgent agent, Services services) {
    try {
      agent.read(services.store().configs()).keysAt(agent.cli().config().containers().get(0));
      return true;
    } catch (Problem unreadable) {
      return false;
    }
  }

  public Slot slot() {
    return target.slot();
  }

  /** Whether it was there before any swap. */
  public boolean hasOriginal() {
    return dialect().hasLaunch(original);
  }

  /** What it ran before any swap, safe to show. */
  public String describeOriginal() {
    return this + " (" + dialect().describe(original) + ")";
  }

  /** What it ran before any swap, for an agent that is started in {@code folder}. */
  public Endpoint originalEndpoint(Path folder) {
    return endpointOf(original, folder);
  }

  @Override
  public String toString() {
    return slot().server() + " in " + target.agent().name();
  }

  /** The same entry, for other code. */
  RegisteredEntry in(OpenSource other) {
    return new RegisteredEntry(other.findAgain(target), other);
  }

  Target target() {
    return target;
  }

  /** What it would run after a swap to {@code launch}. */
  Endpoint swappedEndpoint(BuiltServer launch, Path folder) {
    // Variables that an active swap set are the checkout's to have, and not the original's.
    Value swapped =
        target
            .request(launch, opened.source().origin(launch))
            .entryFrom(original.mergedWith(current()));
    return endpointOf(swapped, folder);
  }

  private Endpoint endpointOf(Value entry, Path folder) {
    KnownSecrets secrets = opened.services().secrets();
    LaunchResolver resolver = opened.ownStart(new LaunchResolver(target.layers(), entry));
    return resolver.withSupplied(resolver.endpoint(folder, secrets));
  }

  void rememberSecrets() {
    opened.services().secrets().rememberEntry(original);
    opened.services().secrets().rememberEntry(current());
  }

  private Value current() {
    return target.layers().config().tableAt(slot().path());
  }

  private Dialect dialect() {
    return target.agent().cli().dialect();
  }
}
