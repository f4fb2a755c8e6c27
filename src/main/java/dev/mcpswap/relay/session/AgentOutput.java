package dev.mcpswap.relay.session;

import dev.mcpswap.server.message.Message;
import java.io.IOException;
import java.io.OutputStream;

/** The agent, as the relay writes to it. If it does not read, whoever writes waits. */
public final class AgentOutput {
  private final OutputStream out;
  private final Runnable gone;

  public AgentOutput(OutputStream out, Runnable gone) {
    this.out = out;
    this.gone = gone;
  }

  synchronized void send(Message message) {
    try {
      out.write(message.line());
      out.flush();
    } catch (IOException closed) {
      gone.run();
    }
  }
}
