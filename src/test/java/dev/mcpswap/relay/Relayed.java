package dev.mcpswap.relay;

import static dev.mcpswap.testing.Sandbox.GEMINI;

import dev.mcpswap.core.Value;
import dev.mcpswap.testing.Launcher;
import dev.mcpswap.testing.Sandboxed;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A Gemini entry that is swapped to a server that speaks HTTP, and the agents that start it. */
abstract class Relayed extends Sandboxed {
  private final List<TestAgent> agents = new ArrayList<>();

  @BeforeEach
  void useTheLauncher() {
    Launcher.path();
    box.trustEveryFolderInGemini();
    box.write(GEMINI, "{'mcpServers':{'demo':{'httpUrl':'https://demo.invalid/mcp'}}}");
  }

  @AfterEach
  void hangUp() {
    agents.forEach(TestAgent::close);
  }

  Value entry() {
    return box.at(GEMINI, "mcpServers", "demo");
  }

  TestAgent start() {
    TestAgent agent = new TestAgent(entry(), "/usr/bin:/bin");
    agents.add(agent);
    return agent.reading();
  }

  TestAgent connect() {
    return start().opened();
  }
}
