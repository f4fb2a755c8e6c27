package dev.mcpswap.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.checkout.watch.WatchPlan;
import dev.mcpswap.core.Deadline;
import dev.mcpswap.core.Problem;
import dev.mcpswap.core.cmdline.Bridge;
import dev.mcpswap.core.cmdline.RelayCall;
import dev.mcpswap.core.secrets.KnownSecrets;
import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.process.OrphanGuard;
import dev.mcpswap.relay.log.LogFolder;
import dev.mcpswap.relay.log.RelayLog;
import dev.mcpswap.relay.session.AgentOutput;
import dev.mcpswap.relay.session.Conversation;
import dev.mcpswap.relay.session.Inbox;
import dev.mcpswap.relay.session.KeepAlive;
import dev.mcpswap.relay.session.LastAnswers;
import dev.mcpswap.relay.session.ListCache;
import dev.mcpswap.relay.session.ServerRun;
import dev.mcpswap.relay.session.Session;
import dev.mcpswap.relay.session.SessionRestore;
import dev.mcpswap.server.channel.Endpoint;
import dev.mcpswap.server.message.LineSplitter;
import dev.mcpswap.server.message.Message;
import dev.mcpswap.server.message.NoAnswer;
import dev.mcpswap.server.message.Skimmer;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * The hidden command that an entry starts if it is watched, or its server speaks only HTTP. It
 * lasts as long as the agent's connection does.
 *
 * <p>One thread reads the agent, and one the server. The main thread takes the agent's messages in
 * order, and has {@link Reloader} get the present code running before each request.
 */
public final class Relay {
  private static final int WRONG_USAGE = 2;
  private static final long BEHIND_MILLIS = 5;
  private static final long FULL_MILLIS = 100;

  /** For answers that are on their way when the agent's input ends, as in a pipeline. */
  private static final Duration FAREWELL = Duration.ofMillis(100);

  private final CountDownLatch agentGone = new CountDownLatch(1);
  private final Optional<ProcessHandle> parent = ProcessHandle.current().parent();
  private final Inbox inbox = new Inbox();
  private final RelayLog log;
  private final Conversation conversation;
  private final Servers servers;
  private final Reloader reloader;

  private Relay(SwapFollower swaps, WatchPlan plan, Host host, OutputStream out, OutputStream err) {
    KnownSecrets secrets = new KnownSecrets();
    Map<String, String> own = new HashMap<>(host.env());
    own.keySet().retainAll(plan.envKeys());
    secrets.rememberValues(own);
    secrets.rememberInherited(host.env());
    Session session = new Session();
    ListCache lists = new ListCache();
    AgentOutput agent = new AgentOutput(out, agentGone::countDown);
    log = new RelayLog(new LogFolder(swaps.stateFile()), plan.subject(), secrets);
    SessionRestore restore =
        new SessionRestore(session, lists, agent, new KeepAlive(inbox, agent), log, secrets);
    Function<WatchPlan, Code> watch = each -> Code.of(each, swaps, host, secrets, log);
    Code code = watch.apply(plan);
    LastAnswers lastAnswers = new LastAnswers(code.answersFile(), session, lists, secrets);
    conversation = new Conversation(restore, inbox, lastAnswers, err);
    servers = new Servers(conversation, restore);
    reloader =
        new Reloader(
            new Reloader.Parts(swaps, watch, inbox, conversation, servers, restore, lastAnswers),
            code);
  }

  /** Returns the exit status. Exiting then ends the server and any build. */
  public static int run(List<String> args, Host host) {

    InputStream in = new FileInputStream(FileDescriptor.in);
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    RelayCall call = RelayCall.at(args).orElse(null);
    if (call == null) {
      err.println("error: only the entries that `mcpswap use-local` writes start a relay");
      return WRONG_USAGE;
    }
    List<String> launch = args.subList(call.words().size(), args.size());
    try {
      OrphanGuard.start(host);
      SwapFollower swaps = new SwapFollower(call, launch, host);
      Optional<WatchPlan> plan = swaps.plan();
      if (plan.isPresent()) {
        return new Relay(swaps, plan.get(), host, out, err).serve(in);
      }
      return Bridge.at(launch).isPresent()
          ? new PlainBridge(out, err).serve(Endpoint.ofRelay(launch, host), in)
          : Passthrough.run(launch, host, in, out, err);
    } catch (Problem | NoAnswer failure) {
      err.println("error: " + failure.getMessage());
      return 1;
    }
  }

  private int serve(InputStream in) {
    Runtime.getRuntime().addShutdownHook(new Thread(this::lastWords));
    DaemonThread.start(() -> read(in));
    DaemonThread.start(this::dispatch);
    try {
      agentGone.await();
    } catch (InterruptedException e) {
      throw Problem.interrupted(e);
    }
    Deadline farewell = Deadline.after(FAREWELL);
    while (!farewell.hasPassed() && (inbox.first().isPresent() || !conversation.isIdle())) {
      LockSupport.parkNanos(2_000_000);
    }
    servers.hangUp();
    return 0;
  }

  private void lastWords() {
    conversation.agentIsGone();
    log.note("the agent has disconnected");
    log.flush();
  }

  private void read(InputStream in) {
    Supplier<OutputStream> tooLong = () -> new Skimmer(conversation::tooLong);
    try (OutputStream lines =
        new LineSplitter(
            Message.MAX_BYTES, line -> accept(Conversation.read(line)), tooLong, rest -> {})) {
      in.transferTo(lines);
    } catch (IOException closed) {
      // That is the end of the input too.
    } finally {
      agentGone.countDown();
    }
  }

  private void accept(Message message) {
    if (conversation.tookAtOnce(message)) {
      return;
    }
    while (!inbox.offer(message, FULL_MILLIS)) {
      // The end of the input cannot be seen behind what has not been read.
      if (parent.filter(process -> !process.isAlive()).isPresent()) {
        agentGone.countDown();
      }
    }
  }

  private void dispatch() {
    reloader.begin();
    while (true) {
      Optional<Message> next = inbox.first();
      try {
        boolean behind =
            servers.current().filter(ServerRun::isBehind).isPresent() || conversation.isFull();
        if (next.isPresent() && !behind) {
          deliver(next.get());
        } else {
          // A server that has stopped reading is no reason to keep out the edit that mends it.
          long pause = reloader.idle();
          inbox.await(behind ? BEHIND_MILLIS : pause);
        }
      } catch (RuntimeException | OutOfMemoryError bug) {
        // Several agents never start a server again, so even this must not end the relay.
        Problem problem = Problem.ofBug(bug);
        log.failed(problem);
        next.filter(inbox::take).ifPresent(message -> conversation.answerInstead(message, problem));
        inbox.await(FULL_MILLIS);
      }
    }
  }

  private void deliver(Message message) {
    boolean needsCode = (message.isRequest() && !message.is("ping")) || message.isBatch();
    Optional<Problem> failure = needsCode ? reloader.prepareFor(message) : Optional.empty();
    Optional<ServerRun> running = servers.current();
    if (!inbox.take(message)) {
      return;
    }
    if (running.isPresent() && (failure.isEmpty() || message.is(Message.LISTEN))) {
      conversation.forward(message, running.get());
    } else {
      conversation.answerInstead(message, failure.orElseGet(servers::whyNone));
    }
  }
}
