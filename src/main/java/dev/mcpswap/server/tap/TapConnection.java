package dev.mcpswap.server.tap;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.KeyPath;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.server.channel.Channel;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.message.LineSplitter;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.server.message.NoAnswer;
import dev.mcpswap.server.probe.Client;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;

/**
 * One start of the server by an agent. Secrets are masked on their way to it, since it saves what
 * it hears.
 */
final class TapConnection implements Channel.Listener {
  private final Socket agent;
  private final Traffic traffic;
  private final KnownSecrets secrets;
  private final CompletableFuture<Channel> server = new CompletableFuture<>();

  TapConnection(Socket agent, Traffic traffic, KnownSecrets secrets) {
    this.agent = agent;
    this.traffic = traffic;
    this.secrets = secrets;
  }

  /** Returns once either side has left, and the server has ended. */
  void serve(Endpoint endpoint, OutputStream log) throws IOException {
    try (Channel channel = Channel.open(endpoint, this, log, secrets);
        OutputStream lines =
            new LineSplitter(
                Message.MAX_BYTES,
                line -> Message.read(line).parts().forEach(part -> fromAgent(part, channel)),
                OutputStream::nullOutputStream,
                rest -> {})) {
      server.complete(channel);
      agent.getInputStream().transferTo(lines);
    } catch (Problem | NoAnswer notStarted) {
      traffic.note(secrets.scrub(NoAnswer.problemOf(notStarted).getMessage()));
    }
  }

  private void fromAgent(Message message, Channel channel) {
    Message withoutRoots = message;
    for (String key : traffic.awaitedRoots()) {
      KeyPath answer = KeyPath.of("params", "inputResponses", key);
      withoutRoots =
          message.json().at(answer).isPresent()
              ? withoutRoots.with(answer, Client.NO_ROOTS)
              : withoutRoots;
    }
    if (traffic.admits(message)) {
      var unused = channel.send(withoutRoots);
    } else {
      toAgent(
          message.refused(new Problem("only the one call that the user asked for is made")).line());
    }
  }

  @Override
  public void message(Message message) {
    if (message.isRequest() && message.is(Client.ROOTS)) {
      // The agent would name its throwaway folder, which a server may take in the place of its own.
      var unused =
          server.thenAccept(channel -> fromAgent(message.answered(Client.NO_ROOTS), channel));
    } else if (message.json().isPresent()) {
      Message masked = message.with(KeyPath.of(), secrets.scrubAnswer(message.json()));
      traffic.fromServer(masked);
      toAgent(masked.line());
    } else {
      toAgent(secrets.scrubAnswer(message.text()).getBytes(UTF_8));
    }
  }

  @Override
  public void undelivered(Message message, RuntimeException why) {
    if (message.isRequest()) {
      message(message.refused(NoAnswer.problemOf(why)));
    }
  }

  @Override
  public void remark(String text) {
    // The probe that goes before has made the same.
  }

  @Override
  public void ended() {
    var unused = server.thenAcceptAsync(this::hangUp, DaemonThread::start);
  }

  /** Asking for the ending lets the server's last lines through first. */
  private void hangUp(Channel channel) {
    String ending = "the server " + channel.ending();
    try {
      agent.shutdownOutput();
      traffic.note(channel.fault().map(fault -> secrets.scrub(fault.getMessage())).orElse(ending));
    } catch (IOException agentHasLeft) {
      // That is why the server has ended.
    }
  }

  private synchronized void toAgent(byte[] line) {
    try {
      agent.getOutputStream().write(line);
    } catch (IOException agentHasLeft) {
      // Its input ends too, and that ends the server.
    }
  }
}
