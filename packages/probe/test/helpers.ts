import { spawnSync } from "node:child_process";
import { chmodSync, copyFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { agent, head, onDisk, withBody } from "../../workspace/test/helpers.js";

export * from "../../workspace/test/helpers.js";

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

/** A project for the toy runtime. `fault` is a word that the runtime finds in its own name. */
export function toyProject(fault = "sound", files = {}) {
  const project = onDisk({
    "project.xcaf": head("project", "p", `targets: [toy]\nadapters: [${JSON.stringify(beside("toy-adapter.mjs"))}]`),
    "xcaf/agents/worker.xcaf": agent("worker"),
    "xcaf/context/main.xcaf": withBody("context", "main", "Keep every function small."),
    ...files,
  });
  const bin = project.at(`../${fault}.cjs`);
  copyFileSync(beside("toy-runtime.cjs"), bin);
  chmodSync(bin, 0o755);
  const env = { PATH: process.env.PATH, HOME: project.at("../home"), SECRET_TOKEN: "secret" };
  return { ...project, bin, options: { cwd: project.root, target: "toy", bin, env, patienceSeconds: 0.1 } };
}

/** A killed process stays in the table until something collects it. */
export function isAlive(pid) {
  const { stdout } = spawnSync("ps", ["-o", "stat=", "-p", `${pid}`], { encoding: "utf8" });
  return /^\s*[^Z\s]/.test(stdout);
}
