import type { ChildProcess } from "node:child_process";
import { closeSync, existsSync, fstatSync, openSync, readSync, unlinkSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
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

/**
 * An open file with no name, for a script's input or output. Pipes take Node longer to set up, and stay open for as long
 * as anything that the script has left running.
 */
function unnamedFile(content = ""): number {
  const path = join(tmpdir(), `xcaf-hook-${process.pid}-${Math.random()}`);
  const file = openSync(path, "wx+", 0o600);
  unlinkSync(path);
  writeSync(file, content, 0);
  return file;
}

function textIn(file: number): string {
  const bytes = Buffer.alloc(fstatSync(file).size);
  return bytes.toString("utf8", 0, readSync(file, bytes, { position: 0 }));
}

const start = (hook: RunnerHook, { project }: HookRun, stdio: number[]): ChildProcess =>
  childProcess().spawn(...shellFor(hook), {
    cwd: project,
    env: { ...process.env, CLAUDE_PROJECT_DIR: project },
    stdio,
    // In a group of its own, a timeout can end all that it started.
    detached: !IS_WINDOWS,
    windowsHide: true,
  });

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

export async function runHook(hook: RunnerHook, run: HookRun): Promise<ScriptOutcome> {
  const [input, stdout, stderr] = [unnamedFile(JSON.stringify(run.payload)), unnamedFile(), unnamedFile()];
  let timer: NodeJS.Timeout | undefined;
  try {
    const child = start(hook, run, [input, stdout, stderr]);
    if (hook.async) {
      child.on("error", () => {}).unref();
      return { kind: "exited", code: 0, stdout: "", stderr: "" };
    }
    const exit = await new Promise<{ code: number | null } | { why: string }>((resolve) => {
      timer = setTimeout(() => {
        end(child);
        resolve({ why: `it timed out after ${Math.ceil(run.seconds)} s` });
      }, run.seconds * 1000);
      child.on("error", ({ message }) => resolve({ why: message }));
      child.on("exit", (code) => resolve({ code }));
    });
    if ("why" in exit) return { kind: "could-not-run", why: exit.why };
    return outcomeOf(hook, run.root, exit.code, textIn(stdout), textIn(stderr));
  } finally {
    clearTimeout(timer);
    for (const file of [input, stdout, stderr]) closeSync(file);
  }
}
