#!/usr/bin/env node
const serverInfo = { name: process.cwd(), version: ["EDITION-1", ...process.argv.slice(2)].join(" ") };
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id } = JSON.parse(line);
  if (id !== undefined) {
    const result = { protocolVersion: "2025-06-18", capabilities: {}, serverInfo };
    console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
  }
});
