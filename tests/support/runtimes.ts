import * as fs from "node:fs";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { driverOf } from "@xcaf/process/internal";
import { recordedOutputs } from "@xcaf/workspace/internal";
import { expect, vi } from "vitest";
import { builtIns } from "../../apps/cli/src/targets/built-ins.js";
import { Lab } from "../../packages/probe/src/lab/lab.js";
import { Stage } from "../../packages/probe/src/lab/stage.js";
import { agent, cli as bundle, head, withBody, xcaf } from "./cli.js";
import { factsOf } from "./facts.js";

export * from "./cli.js";

/** The CLI, with the runtimes on its PATH. */
export const online = (project, line, env = {}) => xcaf(project, line, { env: { PATH: process.env.PATH, ...env } });

/** Runs `play` with a real runtime, in a project whose agents can run `xcaf` themselves. */
export async function withRuntime(target, files, play) {
  const { default: adapter } = await builtIns.find(({ id }) => id === target).load();
  return Lab.with(await driverOf(adapter, "/"), process.env, {}, async (lab) => {
    const stage = await Stage.open(lab);
    const { site } = stage;
    const shim = `#!/bin/sh\nexec "${process.execPath}" "${bundle}" "$@"\n`;
    writeFileSync(join(site.folder, "xcaf"), shim, { mode: 0o755 });
    Object.assign(site.env, factsOf(target).quickStartEnv, { PATH: `${site.folder}:${site.env.PATH}` });
    site.write(files);
    const project = { root: site.project, at: site.at };
    async function cli(line, env) {
      const result = await xcaf(project, line, { env: { ...site.env, ...env } });
      site.outputs = recordedOutputs(fs, site.project, site.project).filter(({ targets }) => targets.includes(target));
      return result;
    }
    async function succeed(line, env) {
      const result = await cli(line, env);
      expect(result.code, result.stdout + result.stderr).toBe(0);
      return result;
    }
    const json = async (line, env) =>
      JSON.parse(
        (
          await succeed(
            [...[line].flat().flatMap((part) => (Array.isArray(line) ? part : part.split(" "))), "--json"],
            env,
          )
        ).stdout,
      );
    return play({ stage, site, cli, succeed, json });
  });
}

/** Every canary in a text, as often as it occurs. */
export const canariesIn = (text = "") => (text.match(/CANARY[a-zA-Z]+/g) ?? []).sort();

/** A base of agents, and three stages that add text. */
export const staged = (targets, keys = "") => ({
  "project.xcaf": head("project", "p", `targets: [${targets}]\ndefault-blueprint: base\n${keys}`),
  "xcaf/agents/worker/agent.xcaf": agent("worker", "skills: [guide]", "CANARYworker"),
  "xcaf/agents/worker/memory/note.md": "CANARYmemory\n",
  "xcaf/skills/guide/skill.xcaf": withBody("skill", "guide", "CANARYguide", "description: A guide."),
  "xcaf/blueprints/base.xcaf": head("blueprint", "base", "agents: [worker]"),
  "sub/file.txt": "-\n",
  ...Object.fromEntries(
    ["plan", "build", "review"].flatMap((name) => [
      [`xcaf/context/${name}.xcaf`, withBody("context", name, `CANARY${name}Context`)],
      [`xcaf/rules/${name}.xcaf`, withBody("rule", name, `CANARY${name}Rule`)],
      [`xcaf/rules/${name}-go.xcaf`, withBody("rule", `${name}-go`, `CANARY${name}Scoped`, "paths: go/**")],
      [
        `xcaf/blueprints/${name}.xcaf`,
        head("blueprint", name, `extends: base\ncontexts: ${name}\nrules: [${name}, ${name}-go]`),
      ],
    ]),
  ),
});

/** The canaries of one stage of `staged`. */
export const textsOf = (stage) => ["Context", "Rule", "Scoped"].map((kind) => `CANARY${stage}${kind}`);

/** Those of any stage in a request. Undefined for an agent that never ran, which must not pass for one that got none. */
export const stageTextsIn = (sent) =>
  sent && canariesIn(sent.text).filter((canary) => /(Context|Rule|Scoped)$/.test(canary));

/** Commits the project, and returns the runtime's variables without those that trust a folder or approve a tool. */
export function commitWithoutTrust(stage) {
  stage.site.git("add", "--all");
  stage.site.git("commit", "--quiet", "--message=Start");
  const { COPILOT_ALLOW_ALL: _all, GEMINI_CLI_TRUST_WORKSPACE: _trust, ...env } = stage.prepare().env;
  return env;
}

/**
 * Waits until each file has some text. A script calls it for a file that a server writes, since a runtime may start its
 * servers in the background, and stops them as the session ends.
 */
export const untilWritten = (site, ...paths) => vi.waitUntil(() => paths.every(site.read), 30_000);
