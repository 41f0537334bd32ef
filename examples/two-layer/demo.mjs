// Walks a temporary copy of this project through its stages. It needs no runtime: where Claude Code would fire
// its hooks, this script runs the same commands from the generated settings and prints what they answer.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cli, ensureBuilt } from "../../scripts/build.mjs";
import { cleanEnvironment } from "../../scripts/environment.mjs";

ensureBuilt();
const folder = mkdtempSync(join(tmpdir(), "xcaf-"));
const project = join(folder, "two-layer");
const env = {
  // A first apply lists the project in the home folder, and this one is about to go.
  ...cleanEnvironment(join(folder, "home")),
  CLAUDE_PROJECT_DIR: project,
  CLAUDE_CODE_SESSION_ID: "demo",
};
const shell = process.platform === "win32" ? "powershell" : "sh";

function xcaf(...args) {
  console.log(`\n$ xcaf ${args.join(" ")}`);
  execFileSync(process.execPath, [cli, ...args], { cwd: project, env, stdio: ["ignore", "inherit", "inherit"] });
}

/** What the hooks of one event answer. */
function fireHooks(event, fields) {
  const { hooks } = JSON.parse(readFileSync(join(project, ".claude", "settings.json"), "utf8"));
  const input = JSON.stringify({ session_id: "demo", hook_event_name: event, ...fields });
  return hooks[event]
    .flatMap((group) => group.hooks)
    .map(({ command }) => execFileSync(shell, ["-c", command], { env, input, encoding: "utf8" }))
    .filter(Boolean)
    .map((reply) => JSON.parse(reply).hookSpecificOutput);
}

const quoted = (text) => text.replace(/^/gm, "  | ").replace(/ $/gm, "");

function spawnSubagent(agent, prompt) {
  const [call] = fireHooks("PreToolUse", { tool_input: { subagent_type: agent, prompt } });
  const added = fireHooks("SubagentStart", { agent_type: agent, agent_id: randomUUID() });
  const sent = [...added.map(({ additionalContext }) => additionalContext), call?.updatedInput.prompt ?? prompt];
  console.log(`\n# The session spawns ${agent}, which is sent:`);
  console.log(quoted(sent.join("\n\n")));
}

try {
  for (const source of ["project.xcaf", "xcaf"]) {
    cpSync(fileURLToPath(new URL(source, import.meta.url)), join(project, source), { recursive: true });
  }
  xcaf("apply");
  console.log("\n# A session starts here.");
  fireHooks("SessionStart", { source: "startup" });
  fireHooks("UserPromptSubmit", {});

  spawnSubagent("reviewer", "[blueprint: review]\nReview the last commit.");
  xcaf("use", "execute-backend", "--subagents");
  spawnSubagent("backend-worker", "Add the login endpoint.");
  xcaf("status");
} finally {
  rmSync(folder, { recursive: true, force: true });
}
