import { spawnSync } from "node:child_process";
import { builtIns } from "../../../apps/cli/src/targets/built-ins.js";
import { importIn, onDisk } from "../../../tests/support/cli.js";
import { claudeFiles, withTargets } from "./guarded.js";

export { builtIns };

const CONFIGS = {
  antigravity: ".agents/hooks.json",
  codex: ".codex/hooks.json",
  copilot: ".github/hooks/xcaf.json",
  cursor: ".cursor/hooks.json",
  gemini: ".gemini/settings.json",
};

/** Runs a hook's command as a runtime would, and gives its reply. */
export function fireCommand(command, payload, { shell = ["sh", "-c"], cwd, env = {} }) {
  const input = typeof payload === "string" ? payload : JSON.stringify(payload);
  const options = {
    input,
    cwd,
    env: { PATH: process.env.PATH, HOME: `${cwd}/../home`, ...env },
    encoding: "utf8" as const,
  };
  const { stdout, stderr, status } = spawnSync(shell[0], [...shell.slice(1), command], options);
  return { reply: stdout ? JSON.parse(stdout) : undefined, stderr, status };
}

export const commandIn = (entries) => (entries[0].hooks?.[0] ?? entries[0]).command;

/** Imports Claude Code's settings into a folder with an odd name, and applies them for `target`. */
export async function guardedFor(target, settings, files = {}) {
  const project = onDisk({ ...claudeFiles(settings), ...files }, "it's $a (folder) é");
  await importIn(project);
  project.write({ "project.xcaf": withTargets(project.read("project.xcaf"), [target]) });
  const { diagnostics } = await project.switchTo(undefined, { builtIns });
  const commandFor = (on) => {
    const { hooks, xcaf } = project.json(CONFIGS[target]);
    return commandIn((hooks ?? xcaf)[on]);
  };
  const run = (on, payload, options = {}) => fireCommand(commandFor(on), payload, { cwd: project.root, ...options });
  return {
    ...project,
    commandFor,
    run,
    fire: (...args) => run(...args).reply,
    /** What the guard has been given. */
    payloads: () =>
      project.has("payloads.jsonl")
        ? project
            .read("payloads.jsonl")
            .trim()
            .split("\n")
            .map((line) => JSON.parse(line))
        : [],
    said: (code) =>
      diagnostics.filter((each) => each.code === code && each.target === target).map(({ message }) => message),
  };
}
