package dev.mcpswap.server.channel;

import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.core.Problem;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.process.Grace;
import dev.mcpswap.host.process.ListeningPort;
import dev.mcpswap.host.process.OutputTail;
import dev.mcpswap.server.http.HttpTasks;
import dev.mcpswap.server.http.PortOffer;
import dev.mcpswap.server.http.PortSearch;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.server.message.NoAnswer;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A server as a child process that is expected to speak HTTP. The handshake goes to its input too,
 * so that one which has come to speak stdio is still served.
 */
final class HttpCommandChannel implements Channel {

  private final Listener listener;

  private final OutputStream log;
  private final StdioChannel process;
  private final PortSearch search;
  private final HttpTasks tasks = new HttpTasks();
  private final List<Message> held = new ArrayList<>();

  private volatile @Nullable Channel chosen;
  private volatile @Nullable NoAnswer fault;

  HttpCommandChannel(Endpoint.HttpCommand endpoint, Listener listener, OutputStream stderr) {
    Host host = endpoint.command().host();
    PortOffer offer = PortOffer.to(endpoint.url().url(), endpoint.command().words(), host);
    this.listener = listener;
    if (offer.isFixed() && ListeningPort.isTaken(offer.port())) {
      throw PortSearch.taken(offer.port(), host);
    }
    OutputTail output = new OutputTail();
    this.log = both(stderr, output);
    // The process may speak at once, and what hears it waits for this lock.
    synchronized (this) {
      this.process =
          new StdioChannel(
              new Endpoint.Command(offer.words(), host.withEnv(offer.variables())),
              new Output(),
              log);
    }
    this.search = new PortSearch(offer, endpoint.url().headers(), host, process::processes, output);
    tasks.start(task -> awaitPort());
  }

  @Override
  public synchronized Future<?> send(Message message) {
    if (chosen != null) {
      return chosen.send(message);
    }
    held.add(message);
    // Nothing else, since a server that speaks both would get it twice.
    return message.isOpening() ? process.send(message) : CompletableFuture.completedFuture(message);
  }

  @Override
  public boolean isBehind() {
    return requireNonNullElse(chosen, process).isBehind();
  }

  @Override
  public boolean speaksHttp() {
    return chosen instanceof HttpChannel;
  }

  @Override
  public String ending() {
    stopHttp();
    return process.ending();
  }

  @Override
  public Optional<NoAnswer> fault() {
    return Optional.ofNullable(fault)
        .or(() -> chosen == null ? search.conflict() : Optional.empty());
  }

  @Override
  public Stream<ProcessHandle> processes() {
    return process.processes();
  }

  @Override
  public void hangUp() {
    close(Grace.HUNG_UP, () -> false);
  }

  @Override
  public void close() {
    close(Grace.QUESTIONED, () -> false);
  }

  /** The end of its input means nothing to an HTTP server, so that is signalled at once. */
  @Override
  public boolean close(Grace grace, BooleanSupplier cannotWait) {
    stopHttp();
    boolean ignoresInput = isTakenForHttp();
    return process.close(grace, () -> ignoresInput || cannotWait.getAsBoolean()) || ignoresInput;
  }

  private boolean isTakenForHttp() {
    return !(chosen instanceof StdioChannel);
  }

  private void stopHttp() {
    tasks.close();
    if (chosen instanceof HttpChannel http) {
      http.close();
    }
  }

  private void awaitPort() {
    try {

      PortSearch.Found found = search.await(tasks);

      synchronized (this) {
        if (chosen == null) {
          found.remarks().forEach(listener::remark);
          choose(new HttpChannel(found.route(), listener), any -> true);
        }
      }
    } catch (InterruptedException closed) {
      // It has answered on stdio, or is being stopped.
    } catch (RuntimeException e) {
      if (chosen == null) {
        fault =
            e instanceof NoAnswer known
                ? known
                : new NoAnswer(NoAnswer.Cause.OTHER, Problem.of(e).getMessage());
        listener.ended();
      }
    }
  }

  private synchronized void choose(Channel channel, Predicate<Message> isDue) {
    if (chosen == null) {
      chosen = channel;
      held.stream()
          .filter(isDue)
          .forEach(
              message -> {
                var unused = channel.send(message);
              });
      held.clear();
    }
  }

  private synchronized void chooseStdio() {
    // It has the handshake already.
    choose(process, message -> !message.isOpening());
    tasks.close();
  }

  private static OutputStream both(OutputStream stderr, OutputTail copy) {
    return new OutputStream() {
      @Override
      public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
      }

      @Override
      public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        copy.write(bytes, offset, length);
        stderr.write(bytes, offset, length);
      }

      @Override
      public synchronized void close() throws IOException {
        stderr.close();
      }
    };
  }

  /** Hears the process's standard output, which for an HTTP server is only a log. */
  private final class Output implements Listener {

    @Override
    public void message(Message line) {
      if (chosen == null && line.isOfTheProtocol()) {
        chooseStdio();
      }
      if (isTakenForHttp()) {
        logged(line.line());
      } else {

        listener.message(line);
      }
    }

    @Override
    public void unfinished(byte[] rest) {
      if (isTakenForHttp()) {
        logged(rest);
      } else {
        listener.unfinished(rest);
      }
    }

    @Override
    public void tooLong() {
      if (!isTakenForHttp()) {
        listener.tooLong();
      }
    }

    @Override
    public void ended() {
      listener.ended();
    }

    private void logged(byte[] line) {
      try {
        log.write(line);
      } catch (IOException closed) {
        // Nobody reads the log any more.
      }
    }
  }
}
