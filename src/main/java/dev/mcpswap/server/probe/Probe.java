package dev.mcpswap.server.probe;

import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.Value;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.process.OutputTail;
import dev.mcpswap.server.message.NoAnswer;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The outcome of asking a server what it offers. */
public sealed interface Probe {
  /** The answer, or else a problem that starts with {@code attempt} and has the server's log. */
  default Answered orThrow(String attempt) {
    if (this instanceof Failed failed) {
      throw new Problem(
          attempt
              + ": "
              + NoAnswer.problemOf(new NoAnswer(failed.cause(), failed.message())).getMessage(),
          failed.log());
    }
    return (Answered) this;
  }

  /**
   * The server answered.
   *
   * @param startup from the start of the process or connection to the end of the handshake
   * @param strayOutput what it printed on stdout besides messages, safe to show
   * @param overHttp whether it has answered over HTTP, as a process may that was taken to speak
   *     stdio
   * @param remarks what its author should know of how it is reached, safe to show
   * @param flaws of its results
   * @param lacksDiscovery whether it has said that it does not know {@code server/discover}
   */
  record Answered(
      Handshake handshake,
      Map<Offering, List<Value>> offers,
      Duration startup,
      List<String> strayOutput,
      boolean overHttp,
      List<String> remarks,
      List<ResultFlaw> flaws,
      boolean lacksDiscovery)
      implements Probe {

    public List<Value> offered(Offering kind) {
      return offers.getOrDefault(kind, List.of());
    }

    /** Such as "demo 1.0, 3 tools". */
    public String identity(KnownSecrets secrets) {
      int tools = offered(Offering.TOOLS).size();
      String name = secrets.scrubAnswer((handshake.name() + " " + handshake.version()).strip());
      return OutputTail.shortened(name) + ", " + tools + (tools == 1 ? " tool" : " tools");
    }

    /** Such as "demo 1.0, 3 tools, started in 0.4 s". */
    public String summary(KnownSecrets secrets) {
      return identity(secrets) + ", started in " + Deadline.seconds(startup);
    }
  }

  /**
   * It did not.
   *
   * @param log the end of what it printed, safe to show
   */
  record Failed(NoAnswer.Cause cause, String message, List<String> log) implements Probe {}
}
