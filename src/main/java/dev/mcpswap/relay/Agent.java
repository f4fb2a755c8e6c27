package dev.mcpswap.relay;

import java.io.IOException;
import java.io.OutputStream;

/** The agent, as the relay writes to it. If it does not read, whoever writes waits. */
final class Agent {
  private final OutputStream out;
  private final Runnable gone;

  Agent(OutputStream out, Runnable gone) {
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
