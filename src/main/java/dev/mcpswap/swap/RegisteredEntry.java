package dev.mcpswap.swap;

import dev.mcpswap.client.InstalledClient;
import dev.mcpswap.client.Selection;
import dev.mcpswap.client.Services;
import dev.mcpswap.client.launch.LaunchResolver;
import dev.mcpswap.mcp.Endpoint;
import dev.mcpswap.model.Problem;
import dev.mcpswap.model.Value;
import dev.mcpswap.plan.Slot;
import dev.mcpswap.project.ServerLaunch;
import dev.mcpswap.registry.Dialect;
import dev.mcpswap.secrets.KnownSecrets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The one entry whose arguments and env a server gets when mcpswap starts it for itself. */
public final class RegisteredEntry {
  private final SwapTarget target;
  private final OpenSource opened;
  private final Value original;

  private RegisteredEntry(SwapTarget target, OpenSource opened) {
    this.target = target;
    this.opened = opened;
    this.original = target.unswapped(opened.state());
  }

  /**
   * The first client's entry that the user made, else the first that a swap added. Throws if there
   * is only one that cannot be used: a server must not run without its restrictions by accident.
   */
  static Optional<RegisteredEntry> find(OpenSource opened) {
    TargetFinder finder = opened.newFinder();
    List<RegisteredEntry> addedBySwaps = new ArrayList<>();
    List<String> refusals = new ArrayList<>();
    for (InstalledClient client : clients(opened.selection(), opened.services())) {
      try {
        SwapTarget target = finder.find(finder.locate(client, true));
        RegisteredEntry entry = new RegisteredEntry(target, opened);
        if (entry.hasOriginal()) {
          return Optional.of(entry);
        } else if (entry.dialect().hasLaunch(entry.current())) {
          addedBySwaps.add(entry);
        }
      } catch (Problem problem) {
        String reason = client.name() + ": " + problem.getMessage();
        if (isReadable(client, opened.services())) {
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
  private static List<InstalledClient> clients(Selection selection, Services services) {
    return selection.clis().isEmpty()
        ? selection.configuredClients(services).stream()
            .sorted(Comparator.comparing(client -> client.whyNotATarget().isPresent()))
            .toList()
        : selection.clients(services);
  }

  private static boolean isReadable(InstalledClient client, Services services) {
    try {
      client.read(services.store().configs()).keysAt(client.cli().config().containers().get(0));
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
    return slot().server() + " in " + target.client().name();
  }

  /** The same entry, for other code. */
  RegisteredEntry in(OpenSource other) {
    return new RegisteredEntry(other.findAgain(target), other);
  }

  SwapTarget target() {
    return target;
  }

  /** What it would run after a swap to {@code launch}. */
  Endpoint swappedEndpoint(ServerLaunch launch, Path folder) {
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
    return target.client().cli().dialect();
  }
}
