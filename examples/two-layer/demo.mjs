// Walks a temporary copy of this project through its stages. It needs no runtime: where Claude Code would fire
// its hooks, this script runs the same commands from the generated settings and prints what they answer.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cli, ensureBuilt } from "../../scripts/build.mjs";

ensureBuilt();
const project = mkdtempSync(join(tmpdir(), "xcaf-two-layer-"));

function xcaf(...args) {
  console.log(`\n$ xcaf ${args.join(" ")}`);
  execFileSync(process.execPath, [cli, ...args], { cwd: project, stdio: ["ignore", "inherit", "inherit"] });
}

function fireHooks(event, fields) {
  const { hooks } = JSON.parse(readFileSync(join(project, ".claude", "settings.json"), "utf8"));
  const env = { ...process.env, CLAUDE_PROJECT_DIR: project, CLAUDE_CODE_SESSION_ID: "demo" };
  const input = JSON.stringify({ session_id: "demo", hook_event_name: event, ...fields });
  return hooks[event]
    .flatMap((group) => group.hooks)
    .map(({ command }) => execFileSync("sh", ["-c", command], { env, input, encoding: "utf8" }))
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
  rmSync(project, { recursive: true, force: true });
}
