package dev.mcpswap.server.channel;

import static java.util.Objects.requireNonNullElse;

import dev.mcpswap.core.cmdline.Bridge;
import dev.mcpswap.host.Host;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Where a server is to be found. Equal endpoints need to be probed only once. */
public sealed interface Endpoint {
  /** A process, with exactly the variables and the working folder of {@code host}. */
  record Command(List<String> words, Host host) implements Endpoint {
    /** The same, if it turns out to speak HTTP. */
    public Endpoint offeredAPort() {
      return new HttpCommand(this, new Url(Bridge.ANY_PORT, Map.of()));
    }
  }

  /** A Streamable HTTP server. The headers go to the origin of {@code url} and nowhere else. */
  record Url(String url, Map<String, String> headers) implements Endpoint {}

  /** A process that is to speak HTTP, at a URL as a {@link Bridge} has it. */
  record HttpCommand(Command command, Url url) implements Endpoint {}

  /**
   * What a relay serves that is started in {@code host}, and whose launch may begin with a bridge.
   */
  static Endpoint ofRelay(List<String> launch, Host host) {
    Command command = new Command(launch.subList(Bridge.lengthIn(launch), launch.size()), host);
    return Bridge.at(launch).map(bridge -> over(bridge, command)).orElse(command);
  }

  /** The server behind {@code bridge}. The headers are among the variables of {@code command}. */
  static Endpoint over(Bridge bridge, Command command) {
    Map<String, String> env = new HashMap<>(command.host().env());
    Url url =
        new Url(bridge.url(), Bridge.headersIn(requireNonNullElse(env.remove(Bridge.HEADERS), "")));
    if (bridge.folder() == null) {
      return url;
    }
    Host host = command.host().withEnv(env).in(command.host().resolve(bridge.folder()));
    return new HttpCommand(new Command(command.words(), host), url);
  }

  /** The process that is started, if any. */
  default Optional<Command> process() {
    return this instanceof HttpCommand http
        ? Optional.of(http.command())
        : this instanceof Command command ? Optional.of(command) : Optional.empty();
  }

  /** The same, with that process changed. */
  default Endpoint withProcess(UnaryOperator<Command> change) {
    if (this instanceof HttpCommand http) {
      return new HttpCommand(change.apply(http.command()), http.url());
    }
    return this instanceof Command command ? change.apply(command) : this;
  }
}
