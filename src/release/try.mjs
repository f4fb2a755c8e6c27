// Installs each form of a release outside the checkout, and runs a swap, an edit and a revert with
// it in a throwaway home. It is JavaScript so that it runs on every system.
// Usage: node src/release/try.mjs target/release
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";

const SERVER = `require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method } = JSON.parse(line);
  const result = {
    initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "demo", version: "1" } },
    "tools/list": { tools: [{ name: "ask", inputSchema: { type: "object" } }] },
    "tools/call": { content: [{ type: "text", text: "before" }] },
  }[method] ?? {};
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
});
`;
const CONFIG = '{\n  // Mine.\n  "mcpServers": {"demo": {"command": "demo-mcp"}}\n}\n';

const release = path.resolve(process.argv[2]);
const files = fs.readdirSync(release);
const windows = process.platform === "win32";
const named = (pattern) => path.join(release, files.find((file) => pattern.test(file)));

function write(file, text) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

function run(words, options) {
  // Node starts a .cmd file only through the shell.
  const { status, stdout, stderr } = windows
    ? spawnSync(words.map((word) => (word.includes(" ") ? `"${word}"` : word)).join(" "), { ...options, shell: true })
    : spawnSync(words[0], words.slice(1), options);
  assert.equal(status, 0, `${words.join(" ")}\n${stdout}${stderr}`);
}

function unpack(archive, prefix) {
  fs.mkdirSync(prefix);
  run(["tar", "-xzf", "-", "--strip-components", "1"], { cwd: prefix, input: fs.readFileSync(archive) });
  return path.join(prefix, "bin", windows ? "mcpswap.cmd" : "mcpswap");
}

const installers = {
  archive: (prefix) => unpack(named(/-(x64|arm64)\.tar\.gz$/), prefix),
  portable: (prefix) => unpack(named(/-[\d.]+\.tar\.gz$/), prefix),
  npm(prefix, env) {
    const packages = files.filter((file) => file.endsWith(".tgz")).map((file) => path.join(release, file));
    run(["npm", "install", "--global", "--prefix", prefix, "--offline", "--ignore-scripts", ...packages], { env });
    return path.join(prefix, windows ? "mcpswap.cmd" : "bin/mcpswap");
  },
};

/** Connects to an entry as an agent would. */
function connect({ command, args }, options) {
  const relay = spawn(command, args, { ...options, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: relay.stdout })[Symbol.asyncIterator]();
  let id = 0;
  async function ask(method) {
    relay.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params: { name: "ask" } })}\n`);
    for (;;) {
      const reply = JSON.parse((await lines.next()).value);
      if (reply.id === id) return JSON.stringify(reply);
    }
  }
  return { ask, close: () => (relay.stdin.end(), once(relay, "exit")) };
}

async function tryForm(form, root) {
  const [home, checkout, prefix] = ["home", "demo", "my tools"].map((name) => path.join(root, name));
  const kept = Object.entries(process.env).filter(([name]) => /^(path|pathext|systemroot|comspec)$/i.test(name));
  const env = { ...Object.fromEntries(kept), HOME: home, USERPROFILE: home };
  if (form === "portable" && process.env.JAVA_HOME) env.JAVA_HOME = process.env.JAVA_HOME;
  const options = { cwd: checkout, env };
  const config = path.join(home, ".gemini", "settings.json");
  write(config, CONFIG);
  write(path.join(checkout, "server.js"), SERVER);
  write(path.join(checkout, ".mcpswap.toml"), "server = 'demo'\ncommand = ['node', '{repo}/server.js']\n");

  const mcpswap = installers[form](prefix, env);
  run([mcpswap, "use-local", "--watch", "--cli", "gemini"], options);
  // An entry has to outlive an installation that has its own runtime.
  if (form !== "portable") fs.renameSync(prefix, `${prefix} moved`);
  const entry = JSON.parse(fs.readFileSync(config, "utf8").replace("// Mine.", "")).mcpServers.demo;
  const agent = connect(entry, options);
  await agent.ask("initialize");
  assert.match(await agent.ask("tools/call"), /before/);
  write(path.join(checkout, "server.js"), SERVER.replace("before", "after"));
  assert.match(await agent.ask("tools/call"), /after/);
  await agent.close();

  if (form !== "portable") fs.renameSync(`${prefix} moved`, prefix);
  run([mcpswap, "revert"], options);
  assert.equal(fs.readFileSync(config, "utf8"), CONFIG);
  assert.equal(fs.existsSync(entry.command), form === "portable");
}

for (const line of fs.readFileSync(path.join(release, "SHA256SUMS"), "utf8").trim().split("\n")) {
  const [sum, file] = line.split(/ [ *]/);
  assert.equal(createHash("sha256").update(fs.readFileSync(path.join(release, file))).digest("hex"), sum, file);
}
for (const form of Object.keys(installers)) {
  const root = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), "try-")));
  try {
    await tryForm(form, root);
    console.log(`${form}: swapped, edited and reverted`);
  } finally {
    fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
}
