package dev.mcpswap.server.tap;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.core.secrets.RunKey;
import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.process.OutputTail;
import dev.mcpswap.server.channel.Endpoint;
import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Starts the server whenever one agent's {@link TapClient} connects. */
public final class ServerTap implements AutoCloseable {
  private static final int KEY_MILLIS = 5000;
  private static final long END_SECONDS = 15;

  private final Endpoint endpoint;
  private final KnownSecrets secrets;
  private final Traffic traffic;
  private final RunKey key = RunKey.random();
  private final OutputTail log = new OutputTail();
  private final List<Socket> agents = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool(DaemonThread::of);
  private final ServerSocket port;

  /** {@code callable} is the tool of which one call may pass; null for none. */
  public ServerTap(Endpoint endpoint, @Nullable String callable, KnownSecrets secrets) {
    this.endpoint = endpoint;
    this.secrets = secrets;
    this.traffic = new Traffic(callable);
    try {
      port = new ServerSocket();
      port.bind(RunKey.at(0));
    } catch (IOException e) {
      throw Problem.of("cannot listen on " + RunKey.LOOPBACK, e);
    }
    threads.execute(this::accept);
  }

  /** The command of the agent's entry. */
  public List<String> words(Host host) {
    return TapClient.words(host, port.getLocalPort());
  }

  /** The variables of the agent's entry. */
  public Map<String, Value.Text> env() {
    return Map.of(TapClient.KEY, Value.of(key.text()));
  }

  public Traffic traffic() {
    return traffic;
  }

  /** The end of the server's stderr, safe to show. */
  public List<String> log() {
    return log.excerpt(secrets);
  }

  /** Ends every server that it has started. */
  @Override
  public void close() {
    try {
      port.close();
      for (Socket agent : agents) {
        agent.close();
      }
      threads.shutdown();
      threads.awaitTermination(END_SECONDS, TimeUnit.SECONDS);
    } catch (IOException e) {
      throw Problem.of("cannot close a port", e);
    } catch (InterruptedException e) {
      throw Problem.interrupted(e);
    }
  }

  private void accept() {
    try {
      while (true) {
        Socket agent = port.accept();
        agents.add(agent);
        threads.execute(() -> serve(agent));
      }
    } catch (IOException | RejectedExecutionException closed) {
      // The run is over.
    }
  }

  private void serve(Socket agent) {
    try (agent) {
      agent.setTcpNoDelay(true);
      agent.setSoTimeout(KEY_MILLIS);
      if (key.is(new String(agent.getInputStream().readNBytes(key.text().length()), UTF_8))) {
        agent.setSoTimeout(0);
        new TapConnection(agent, traffic, secrets).serve(endpoint, log);
      }
    } catch (IOException left) {
      // An agent that is ended does not say goodbye.
    }
  }
}
