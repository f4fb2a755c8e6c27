package demo;

import java.util.Scanner;

public final class Server {
  public static void main(String[] args) {
    for (Scanner lines = new Scanner(System.in); lines.hasNextLine(); ) {
      if (lines.nextLine().contains("\"initialize\"")) {
        System.out.printf(
            "{\"jsonrpc\":\"2.0\",\"id\":1,\"result\":{\"protocolVersion\":\"2025-06-18\","
                + "\"serverInfo\":{\"name\":\"%s\",\"version\":\"EDITION-1 %s\"}}}%n",
            System.getProperty("user.dir"), String.join(" ", args));
      }
    }
  }
}
