import type { ChildProcess } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { RunnerHook } from "../format/data.js";
import type { ScriptOutcome } from "../translate/answer.js";

export interface HookRun {
  payload: object;
  project: string;
  /** The output root. */
  root: string;
  seconds: number;
}

const IS_WINDOWS = process.platform === "win32";

/** How long to wait for the end of its output once a script has exited. What it left running may keep that open. */
const DRAIN_MS = 200;

/** A shell's exit codes for a command that is not executable, and for one that is not found. */
const NOT_STARTED = [126, 127];

// Loaded only when a script runs, as that takes a few milliseconds.
const childProcess = () => require("node:child_process") as typeof import("node:child_process");

/** The shell that Claude Code would use. On Windows that is Git's bash, if there is one. */
function shellFor({ shell, command }: RunnerHook): [file: string, args: string[]] {
  const { CLAUDE_CODE_GIT_BASH_PATH: chosen, ProgramFiles: programs = "" } = process.env;
  const sh = IS_WINDOWS
    ? [chosen, join(programs, "Git/bin/bash.exe")].find((path) => path && existsSync(path))
    : "/bin/sh";
  if (sh && shell !== "powershell") return [sh, ["-c", command]];
  // PowerShell spells a variable its own way, and turns the exit code of a program that fails into 1.
  const spelled = command.replace(/\$(\{?)(?=CLAUDE_PROJECT_DIR\b)/g, "$$$1env:");
  const script = `trap [Management.Automation.CommandNotFoundException] { exit 127 }\n${spelled}\nexit $LASTEXITCODE`;
  return [IS_WINDOWS ? "powershell.exe" : "pwsh", ["-NoProfile", "-NonInteractive", "-Command", script]];
}

function start(hook: RunnerHook, { payload, project }: HookRun): ChildProcess {
  const output = hook.async ? "ignore" : "pipe";
  const child = childProcess().spawn(...shellFor(hook), {
    cwd: project,
    env: { ...process.env, CLAUDE_PROJECT_DIR: project },
    stdio: ["pipe", output, output],
    // In a group of its own, a timeout can end all that it started.
    detached: !IS_WINDOWS,
    windowsHide: true,
  });
  // A script need not read its input.
  child.stdin?.on("error", () => {}).end(JSON.stringify(payload));
  return child;
}

function end(child: ChildProcess): void {
  try {
    if (IS_WINDOWS) childProcess().spawnSync("taskkill", ["/pid", `${child.pid}`, "/t", "/f"]);
    else if (child.pid) process.kill(-child.pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}

function outcomeOf(hook: RunnerHook, root: string, code: number | null, stdout: string, stderr: string): ScriptOutcome {
  // An interpreter that misses its script exits like a script that fails.
  const missing = code === 0 ? undefined : hook.scripts?.find((script) => !existsSync(join(root, script)));
  if (missing) return { kind: "could-not-run", why: `${missing} is missing` };
  if (code === null) return { kind: "could-not-run", why: "it was killed" };
  if (!NOT_STARTED.includes(code)) return { kind: "exited", code, stdout, stderr };
  return { kind: "could-not-run", why: stderr.trim() || "its command is not found, or is not executable" };
}

export function runHook(hook: RunnerHook, run: HookRun): Promise<ScriptOutcome> {
  const child = start(hook, run);
  if (hook.async) {
    child.on("error", () => {}).unref();
    return Promise.resolve({ kind: "exited", code: 0, stdout: "", stderr: "" });
  }
  return new Promise((resolve) => {
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const)
      child[name]?.setEncoding("utf8").on("data", (text) => {
        output[name] += text;
      });
    let timer = setTimeout(() => {
      end(child);
      finish({ kind: "could-not-run", why: `it timed out after ${Math.ceil(run.seconds)} s` });
    }, run.seconds * 1000);
    function finish(outcome: ScriptOutcome): void {
      clearTimeout(timer);
      child.stdout?.destroy();
      child.stderr?.destroy();
      resolve(outcome);
    }
    const exited = (code: number | null) => finish(outcomeOf(hook, run.root, code, output.stdout, output.stderr));
    child.on("error", ({ message }) => finish({ kind: "could-not-run", why: message }));
    child.on("close", exited);
    child.on("exit", (code) => {
      clearTimeout(timer);
      // After a stall the timer may fire before output that is waiting has been read.
      timer = setTimeout(() => setImmediate(exited, code), DRAIN_MS);
    });
  });
}
