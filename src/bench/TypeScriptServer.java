import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A small server that, like many, builds in its prepare script too, and so in every install. */
@SuppressWarnings("DefaultPackage")
record TypeScriptServer(Path folder) {
  void create(Path compiler) throws IOException {
    Configs.write(
        folder.resolve("package.json"),
        """
        {"name": "demo-mcp", "version": "1.0.0", "bin": "dist/server.js",
         "scripts": {"build": "tsc --outDir dist server.ts", "prepare": "npm run build"},
         "devDependencies": {"typescript": "file:COMPILER"}}
        """
            .replace("COMPILER", compiler.toString()));
  }

  /** Returns what the server will say once this edit is built. */
  String edit(int round) throws IOException {
    String edition = "edition-" + round;
    Configs.write(
        folder.resolve("server.ts"),
        """
        declare const require: any, process: any;
        const serverInfo = { name: "demo", version: "EDITION" };
        require("readline").createInterface({ input: process.stdin }).on("line", (line: string) => {
          const { id } = JSON.parse(line);
          const tools = [{ name: "any", inputSchema: { type: "object" } }];
          const result = { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo, tools };
          if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
        });
        """
            .replace("EDITION", edition));
    return edition;
  }

  List<String> start() {
    return List.of("sh", "-c", "echo '{\"id\":1,\"method\":\"initialize\"}' | node dist/server.js");
  }
}
