import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { importProject } from "@xcaf/workspace";
import { builtIns } from "../../apps/cli/src/targets/built-ins.js";

export * from "../../packages/workspace/test/helpers.js";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const cli = fileURLToPath(new URL("../../apps/cli/dist/xcaf.cjs", import.meta.url));

/** Runs the built CLI in a project. `preload` is a module, as text, that runs first. */
export function xcaf(project, line, { preload, input = "", env } = {}) {
  const flags = preload ? ["--import", `data:text/javascript,${encodeURIComponent(preload)}`] : [];
  const args = Array.isArray(line) ? line : line.split(" ");
  const options = {
    cwd: project.root,
    env: { HOME: project.at("../home"), NO_COLOR: "1", COMSPEC: process.env.COMSPEC, ...env },
    maxBuffer: 2 ** 28,
    timeout: 100_000,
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
