// A server on the 2.x SDK. Arguments: "reject" or "serve" for the old protocol, then a port for HTTP.
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { McpServer, createMcpHandler } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const [legacy, port] = process.argv.slice(2);
const options = legacy === "reject" ? { legacy } : {};
function factory() {
  const server = new McpServer({ name: "modern", version: "2" });
  server.registerTool("hello", { description: "Greets." }, async () => ({ content: [] }));
  return server;
}

if (port) {
  const handler = createMcpHandler(factory, options);
  createServer(async (request, response) => {
    const { method, headers } = request;
    const body = method === "POST" ? Readable.toWeb(request) : undefined;
    const url = `http://localhost:${port}${request.url}`;
    const answer = await handler.fetch(new Request(url, { method, headers, body, duplex: "half" }));
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    for await (const chunk of answer.body ?? []) response.write(chunk);
    response.end();
  }).listen(Number(port), "127.0.0.1", () => console.error("listening"));
} else {
  serveStdio(factory, options);
}
