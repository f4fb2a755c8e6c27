// Hands over to the launcher in the package for this platform.
const { spawn } = require("node:child_process");
const fs = require("node:fs");
const { signals } = require("node:os").constants;
const path = require("node:path");

const windows = process.platform === "win32";
const platform = `mcpswap-${process.platform}-${process.arch}`;

function findLauncher() {
  try {
    const folder = path.dirname(require.resolve(`${platform}/package.json`));
    return path.join(folder, "bin", "mcpswap");
  } catch {
    return undefined;
  }
}

// npm needs a Node script to make its shims for Windows. Elsewhere the command is only a link, so
// the script becomes one for sh, which starts 20 times as fast. It stays valid JavaScript, for
// the package managers that call Node themselves, and for a folder that was moved.
function bypassNode() {
  const launcher = findLauncher();
  const command = path.join(__dirname, "bin", "mcpswap");
  if (windows || !launcher || /[\n\r\u2028\u2029]/.test(command + launcher)) return;
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const script = `#!/bin/sh
':' //; [ "$0" -ef ${quoted(command)} ] && [ -x ${quoted(launcher)} ] && exec ${quoted(launcher)} "$@"; exec node "$0" "$@"
require("../start.js").run();
`;
  try {
    if (fs.readFileSync(command, "utf8") === script) return;
    // A new file, since the old one may be a hard link into a package manager's store.
    fs.writeFileSync(`${command}.${process.pid}`, script, { mode: 0o755 });
    fs.chmodSync(`${command}.${process.pid}`, 0o755);
    fs.renameSync(`${command}.${process.pid}`, command);
  } catch {
    // A folder that is not the user's costs only time.
  }
}

function run() {
  const launcher = findLauncher();
  if (!launcher) {
    console.error(`error: the package ${platform} is missing; install mcpswap with its optional dependencies`);
    process.exit(1);
  }
  bypassNode();
  const args = process.argv.slice(2);
  if (windows) return runAsChild(...withoutCmd(launcher, args));
  if (!process.execve) return runAsChild(launcher, args, process.env);
  // Some versions of Node pass on no variable unless they are told to.
  return process.execve(launcher, [launcher, ...args], process.env);
}

// cmd would read the arguments a second time, so this does what mcpswap.cmd does.
function withoutCmd(launcher, args) {
  const lib = path.join(launcher, "..", "..", "lib", "mcpswap");
  const env = { ...process.env };
  for (const name of ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"]) {
    env[`MCPSWAP_CALLERS_${name}`] = env[name] ?? "";
    delete env[name];
  }
  const options = [`@${path.join(lib, "jvm.options")}`, ...(env.MCPSWAP_JAVA_OPTIONS?.match(/\S+/g) ?? [])];
  const main = [`-Dmcpswap.launcher=${launcher}`, "-m", "dev.mcpswap/dev.mcpswap.cli.Main"];
  return [path.join(lib, "runtime", "bin", "java.exe"), [...options, ...main, ...args], env];
}

function runAsChild(program, args, env) {
  const child = spawn(program, args, { stdio: "inherit", env });
  // On Windows the console tells the child itself, and kill would give it no time to clean up.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => windows || child.kill(signal));
  child.on("error", (error) => {
    console.error(`error: cannot start ${program}: ${error.code}`);
    process.exit(1);
  });
  child.on("exit", (status, signal) => process.exit(status ?? 128 + signals[signal]));
}

module.exports = { bypassNode, run };
