import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Just enough of an MCP server for the demo: it lists what tools.json holds, and finds notes. */
@SuppressWarnings("DefaultPackage")
public final class DemoServer {
  private static final Pattern REQUEST = Pattern.compile("\"id\":(\\d+),\"method\":\"([^\"]+)\"");

  private DemoServer() {}

  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      Matcher request = REQUEST.matcher(line);
      if (request.find()) {
        System.out.println(
            "{\"jsonrpc\":\"2.0\",\"id\":"
                + request.group(1)
                + ","
                + answer(request.group(2))
                + "}");
      }
    }
  }

  private static String answer(String method) throws IOException {
    return switch (method) {
      case "initialize" ->
          "\"result\":{\"protocolVersion\":\"2025-11-25\",\"capabilities\":{\"tools\":{}},"
              + "\"serverInfo\":{\"name\":\"notes\",\"version\":\"1.0\"}}";
      case "tools/list" -> "\"result\":{\"tools\":" + tools() + "}";
      case "tools/call" ->
          "\"result\":{\"content\":[{\"type\":\"text\",\"text\":\"" + search() + "\"}]}";
      default -> "\"error\":{\"code\":-32601,\"message\":\"Method not found\"}";
    };
  }

  private static String search() {
    System.err.println("searching");
    return "Found 1 notes.";
  }

  private static String tools() throws IOException {
    try (InputStream in = DemoServer.class.getResourceAsStream("/tools.json")) {
      return new String(in.readAllBytes(), UTF_8).replace("\n", "");
    }
  }
}
