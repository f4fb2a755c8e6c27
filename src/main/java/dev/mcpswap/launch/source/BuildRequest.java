package dev.mcpswap.launch.source;

import dev.mcpswap.checkout.project.BuildChoice;
import dev.mcpswap.checkout.project.BuiltServer;
import dev.mcpswap.launch.start.Handover;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * What a source has to know of the entries that it is built for.
 *
 * @param handovers what each would hand to the server, given the launches that the source expects
 * @param dryRun whether none of the source's code may run
 */
public record BuildRequest(
    Set<String> servers,
    Function<Function<BuildChoice, BuiltServer>, List<Handover>> handovers,
    boolean dryRun) {

  BuildRequest asDryRun() {
    return new BuildRequest(servers, handovers, true);
  }
}
