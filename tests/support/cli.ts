import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { importProject } from "@xcaf/workspace";
import { builtIns } from "../../apps/cli/src/targets/built-ins.js";
import { UNIT_TIMEOUT_MS, WIRE_TIMEOUT_MS } from "./timeouts.js";

export * from "../../packages/workspace/test/helpers.js";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const cli = fileURLToPath(new URL("../../apps/cli/dist/xcaf.cjs", import.meta.url));

/** Ends a hung CLI shortly before its test times out, which would leave it running. */
const HANG_MS = (process.env.XCAF_RUNTIMES_READY ? WIRE_TIMEOUT_MS : UNIT_TIMEOUT_MS) - 20_000;

/** Runs the built CLI in a project. `preload` is a module, as text, that runs first. */
export function xcaf(project, line, { preload, input = "", env } = {}) {
  const flags = preload ? ["--import", `data:text/javascript,${encodeURIComponent(preload)}`] : [];
  const args = Array.isArray(line) ? line : line.split(" ");
  const options = {
    cwd: project.root,
    env: { HOME: project.at("../home"), NO_COLOR: "1", COMSPEC: process.env.COMSPEC, ...env },
    maxBuffer: 2 ** 28,
    timeout: HANG_MS,
  };
  return new Promise((done) => {
    const child = execFile(process.execPath, [...flags, cli, ...args], options, (error, stdout, stderr) =>
      done({ code: error?.signal ?? error?.code ?? 0, stdout, stderr }),
    );
    child.stdin.on("error", () => {}).end(input);
  });
}

export const importIn = (project, more) =>
  importProject({ fs: project.fs, cwd: project.root, builtIns, env: {}, ...more });
