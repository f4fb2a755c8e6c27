package dev.mcpswap.launch.health;

import dev.mcpswap.core.Finding;
import dev.mcpswap.launch.start.Launch;
import dev.mcpswap.server.probe.Probe;
import java.util.List;
import java.util.Set;

/**
 * How a launch went when it was started.
 *
 * @param findings safe to show; they speak of "the server"
 */
public record Verdict(Launch launch, Probe probe, List<Finding> findings) {
  /**
   * What makes the launch useless to its agent: the server does not answer, or its tools are
   * refused.
   */
  public List<Finding> faults() {
    return findings.stream().filter(Verdict::isFault).toList();
  }

  /** The end of what a server that failed has printed. */
  public List<String> log() {
    return probe instanceof Probe.Failed failed ? failed.log() : List.of();
  }

  /** What else is amiss. */
  public List<Finding> warnings() {

    return findings.stream().filter(each -> each.isAmiss() && !isFault(each)).toList();
  }

  private static boolean isFault(Finding finding) {
    return finding.level() == Finding.Level.FAIL
        && Set.of("connect", "tools").contains(finding.id());
  }
}
