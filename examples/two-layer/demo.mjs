// Walks a temporary copy of this project through its stages. It needs no runtime: where Claude Code would fire
// its hooks, this script runs the same commands from the generated settings and prints what they answer.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cli, ensureBuilt } from "../../scripts/build.mjs";

ensureBuilt();
const folder = mkdtempSync(join(tmpdir(), "xcaf-"));
const project = join(folder, "two-layer");
const env = {
  ...process.env,
  // A first apply lists the project there, and this one is about to go.
  XCAFFOLD_HOME: join(folder, "home"),
  CLAUDE_PROJECT_DIR: project,
  CLAUDE_CODE_SESSION_ID: "demo",
};
const shell = process.platform === "win32" ? "powershell" : "sh";

function xcaf(...args) {
  console.log(`\n$ xcaf ${args.join(" ")}`);
  execFileSync(process.execPath, [cli, ...args], { cwd: project, env, stdio: ["ignore", "inherit", "inherit"] });
}

function fireHooks(event, fields) {
  const { hooks } = JSON.parse(readFileSync(join(project, ".claude", "settings.json"), "utf8"));
  const input = JSON.stringify({ session_id: "demo", hook_event_name: event, ...fields });
  return hooks[event]
    .flatMap((group) => group.hooks)
    .map(({ command }) => execFileSync(shell, ["-c", command], { env, input, encoding: "utf8" }))
    .filter(Boolean)
    .map((reply) => JSON.parse(reply).hookSpecificOutput.additionalContext);
}

function spawnSubagent(agent) {
  console.log(`\n# The session spawns ${agent}. The relay hands it:`);
  console.log(fireHooks("SubagentStart", { agent_type: agent }).join("\n").replace(/^/gm, "  | ").replace(/ $/gm, ""));
}

try {
  for (const source of ["project.xcaf", "xcaf"]) {
    cpSync(fileURLToPath(new URL(source, import.meta.url)), join(project, source), { recursive: true });
  }
  xcaf("apply");
  xcaf("apply", "--blueprint", "plan");
  console.log("\n# A session starts here, and locks the plan's CLAUDE.md and rules.");
  fireHooks("SessionStart", { source: "startup" });
  fireHooks("UserPromptSubmit", {});

  xcaf("apply", "--blueprint", "execute-backend");
  spawnSubagent("backend-worker");
  xcaf("apply", "--blueprint", "review");
  spawnSubagent("reviewer");
  xcaf("status");
} finally {
  rmSync(folder, { recursive: true, force: true });
}
