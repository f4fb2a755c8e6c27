package dev.mcpswap.command.doctor;

import dev.mcpswap.core.Finding;
import java.util.List;

/**
 * What doctor has found, and how far it has looked.
 *
 * @param checked a clause on that
 * @param unchecked a clause on each thing that it has left out, and that could be wrong
 */
public record Diagnosis(List<Finding> findings, String checked, List<String> unchecked) {
  public boolean failed() {
    return findings.stream().anyMatch(finding -> finding.level() == Finding.Level.FAIL);
  }

  /** It takes a server that answered, since anything else leaves that {@link #unchecked}. */
  public boolean isAllWell() {
    return unchecked.isEmpty()
        && findings.stream().allMatch(finding -> finding.level() == Finding.Level.OK);
  }
}
