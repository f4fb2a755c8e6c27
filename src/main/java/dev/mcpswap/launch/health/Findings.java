package dev.mcpswap.launch.health;

import dev.mcpswap.core.Finding;
import dev.mcpswap.core.Fix;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects what checks find out about one agent, or about none in particular. */
public final class Findings {
  private final @Nullable String cli;
  private final List<Finding> all = new ArrayList<>();

  public Findings(@Nullable String cli) {
    this.cli = cli;
  }

  public void ok(String id, String message) {
    add(id, Finding.Level.OK, message, null);
  }

  public void unknown(String id, String message) {
    add(id, Finding.Level.UNKNOWN, message, null);
  }

  public void warn(String id, String message, String advice) {
    add(id, Finding.Level.WARN, message, Fix.advice(advice));
  }

  public void add(String id, Finding.Level level, String message, @Nullable Fix fix) {
    all.add(new Finding(id, level, cli, message, fix));
  }

  public void add(Finding finding) {
    all.add(finding);
  }

  public List<Finding> all() {
    return all;
  }
}
