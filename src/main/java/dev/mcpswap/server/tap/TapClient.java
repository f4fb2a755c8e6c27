package dev.mcpswap.server.tap;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mcpswap.core.Regex;
import dev.mcpswap.core.cmdline.RelayCall;
import dev.mcpswap.core.secrets.RunKey;
import dev.mcpswap.host.DaemonThread;
import dev.mcpswap.host.Host;
import dev.mcpswap.host.install.Installation;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/**
 * The hidden command that an agent starts in the server's place. It copies bytes to and from a
 * {@link ServerTap}.
 */
public final class TapClient {
  /** A variable, because every user of the machine can see an argument. */
  static final String KEY = "MCPSWAP_RUN";

  private static final String WORD = "tap";

  private TapClient() {}

  /** It starts as a relay does, which names its Java and never waits for a build of mcpswap. */
  static List<String> words(Host host, int port) {
    Installation own = Installation.own(host);
    List<String> words = new ArrayList<>(own.start());
    words.addAll(List.of(RelayCall.COMMAND, own.javaWord(), WORD, String.valueOf(port)));
    return words;
  }

  public static boolean isCalledBy(List<String> args) {
    return args.size() == 4 && args.get(2).equals(WORD) && Regex.matches(args.get(3), "\\d{1,5}");
  }

  /** Returns the exit status, once the server has ended. */
  public static int run(List<String> args, Host host) {
    try (Socket tap = new Socket()) {
      tap.connect(RunKey.at(Integer.parseInt(args.get(3))));
      tap.setTcpNoDelay(true);
      tap.getOutputStream().write(host.variable(KEY).orElse("").getBytes(UTF_8));
      DaemonThread.start(() -> send(tap));
      tap.getInputStream().transferTo(new FileOutputStream(FileDescriptor.out));
      return 0;
    } catch (IOException | IllegalArgumentException gone) {
      return 1;
    }
  }

  private static void send(Socket tap) {
    try {
      System.in.transferTo(tap.getOutputStream());
      tap.shutdownOutput();
    } catch (IOException closed) {
      // The other direction ends too.
    }
  }
}
