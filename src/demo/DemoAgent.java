import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Stands in for an agent in the demo. It starts the entry of a TOML config, stays connected, and
 * calls the tool that each line of its input names.
 */
@SuppressWarnings("DefaultPackage")
public final class DemoAgent {
  private DemoAgent() {}

  public static void main(String[] args) throws IOException {
    String launch =
        Files.readString(Path.of(args[0])).replaceFirst("(?s).*?command =(.*?\\]).*", "$1");
    List<String> words =
        Pattern.compile("\"([^\"]*)\"").matcher(launch).results().map(m -> m.group(1)).toList();
    Process server = new ProcessBuilder(words).start();
    BufferedReader replies = server.inputReader(UTF_8);
    BufferedReader tools = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try (PrintWriter requests = new PrintWriter(server.outputWriter(UTF_8), true)) {
      int id = 0;
      ask(requests, replies, id, "initialize", "\"protocolVersion\":\"2025-11-25\"");
      for (String tool = tools.readLine(); tool != null; tool = tools.readLine()) {
        String reply = ask(requests, replies, ++id, "tools/call", "\"name\":\"" + tool + "\"");
        System.out.println(reply.replaceFirst(".*\"(?:text|message)\":\"(.*)\".*", "$1"));
      }
    }
    server.onExit().join();
  }

  private static String ask(
      PrintWriter requests, BufferedReader replies, int id, String method, String params)
      throws IOException {
    requests.printf(
        "{\"jsonrpc\":\"2.0\",\"id\":%d,\"method\":\"%s\",\"params\":{%s}}%n", id, method, params);
    String line = replies.readLine();
    while (!line.contains("\"id\":" + id + ",")) {
      line = replies.readLine();
    }
    return line;
  }
}
