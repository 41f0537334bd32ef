import type { SourceFile } from "../manifest/source-file.js";

/** In the pack's copy. */
export const LAUNCHER = "xcaf-start.cjs";

/** Not every runtime can start a server in another folder than the project's, so this script does it for all. */
export const launcher: SourceFile = {
  path: LAUNCHER,
  content: String.raw`// Written by xcaf. Starts a pack's server: node ${LAUNCHER} <folder> <command> <arguments>
const { spawn } = require("node:child_process");
const { mkdirSync } = require("node:fs");

// Paths from the project's folder have to hold in the server's folder too.
const absolute = (text) => text.replace(/(?<![\w./])\.(?=\/\.xcaf(-packs|fold\/pack-data)\/)/g, () => process.cwd());
const [cwd, command, ...args] = process.argv.slice(2).map(absolute);
const env = {};
for (const [name, value] of Object.entries(process.env)) {
  env[name] = absolute(value);
  if (/^\.\/\.xcaffold\/pack-data\/[^/]+$/.test(value)) mkdirSync(value, { recursive: true });
}

// Windows finds a script such as npx only through its shell.
const shell = process.platform === "win32";
const word = (text) => (shell && /[^\w./:=@-]/.test(text) ? '"' + text.replaceAll('"', '""') + '"' : text);
const server = spawn(word(command), args.map(word), { cwd, env, shell, stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => server.kill(signal));
server.on("exit", (code) => process.exit(code ?? 1));
`,
};
