// Opens the current folder in VS Code, as code-server and a browser, and has it start its servers.
// Arguments: its folder for user data, and the files that its servers write as they start.
import { spawn } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

const [data, ...signs] = process.argv.slice(2);
const extensions = `${process.env.HOME}/extensions`;
const extension = `${extensions}/test.start-1.0.0`;
mkdirSync(extension, { recursive: true });
const manifest = { name: "start", publisher: "test", version: "1.0.0", main: "main.js" };
writeFileSync(
  `${extension}/package.json`,
  JSON.stringify({ ...manifest, engines: { vscode: "^1.100.0" }, activationEvents: ["onStartupFinished"] }),
);
// The editor reads its configs a moment after it has started.
writeFileSync(
  `${extension}/main.js`,
  `const start = () => require("vscode").commands.executeCommand("workbench.mcp.startServer", "*", { autoTrustChanges: true });
   exports.activate = () => setInterval(start, 1000);`,
);

const address = "127.0.0.1:8081";
const options = ["--auth=none", "--disable-workspace-trust", "--disable-telemetry", "--disable-update-check"];
spawn("code-server", [...options, `--bind-addr=${address}`, `--user-data-dir=${data}`, `--extensions-dir=${extensions}`]);
while (!(await fetch(`http://${address}/healthz`).catch(() => null))) await setTimeout(100);
const asRoot = process.getuid() === 0 ? ["--no-sandbox"] : [];
const headless = ["--headless", "--disable-gpu", "--disable-background-networking", "--remote-debugging-port=0"];
spawn("chromium", [...asRoot, ...headless, `http://${address}/?folder=${process.cwd()}`], { stdio: "ignore" });
while (!signs.some(existsSync)) await setTimeout(100);
process.exit();
