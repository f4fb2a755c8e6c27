package dev.mcpswap.swap;

import dev.mcpswap.client.Members;
import dev.mcpswap.client.Selection;
import dev.mcpswap.client.ServerSelector;
import dev.mcpswap.client.Services;
import dev.mcpswap.plan.State;
import dev.mcpswap.project.Project;
import dev.mcpswap.swap.source.CheckoutCleaner;
import dev.mcpswap.swap.source.Overrides;
import dev.mcpswap.swap.source.ServerSource;
import dev.mcpswap.swap.source.SourceSpec;

/** What every workflow with a source starts from: the code, and the server that it stands for. */
record OpenSource(
    Services services,
    Selection selection,
    SourceSpec spec,
    State state,
    ServerSource source,
    ServerSelector selector) {

  /** Finds the code, and fetches it if need be. Runs none of it. */
  static OpenSource open(
      Services services,
      Selection selection,
      SourceSpec spec,
      State state,
      CheckoutCleaner cleaner) {
    Project here = selection.project(services.host());
    Project workingTree =
        spec.isOfProject() ? new Members(services, selection, state).choose(here) : here;
    ServerSource source = ServerSource.open(spec, workingTree, services, cleaner);
    ServerSelector selector = selection.selector(workingTree, source.project(), here);
    return new OpenSource(services, selection, spec, state, source, selector);
  }

  Project workingTree() {
    return selector.project();
  }

  Overrides overrides() {
    return spec.overrides(source.project());
  }

  TargetFinder newFinder() {
    return new TargetFinder(services, selection, selector, source.project(), overrides(), state);
  }
}
