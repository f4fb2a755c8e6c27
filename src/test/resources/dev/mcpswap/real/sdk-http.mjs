// A server on the 1.x SDK that speaks only HTTP. It keeps sessions unless STATELESS is set.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";

const sessions = new Map();

async function newTransport() {
  const server = new McpServer({ name: "demo", version: "1" });
  const text = "answer-old";
  server.registerTool("ask", { description: "Asks." }, async () => ({ content: [{ type: "text", text }] }));
  const transport = new StreamableHTTPServerTransport({
    sessionIdGenerator: process.env.STATELESS ? undefined : randomUUID,
    onsessioninitialized: (id) => sessions.set(id, transport),
  });
  await server.connect(transport);
  return transport;
}

createServer(async (request, response) => {
  const transport = sessions.get(request.headers["mcp-session-id"]) ?? (await newTransport());
  await transport.handleRequest(request, response);
}).listen(Number(process.env.PORT), "127.0.0.1", () => console.error("listening"));
