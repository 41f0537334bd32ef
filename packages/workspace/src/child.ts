import { spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import type { Writable } from "node:stream";
import spawn from "cross-spawn";
import { codeOf } from "./host.js";

const STDERR_CHARS = 4000;
/** A process that the runtime left behind can hold its pipes open. */
const DRAIN_MS = 1000;
const IS_WINDOWS = process.platform === "win32";

export interface Exit {
  code: number | null;
  signal: string | null;
  /** The end of it. */
  stderr: string;
  /** Why it could not be started, such as `ENOENT`. */
  unstarted?: string;
}

export interface Child {
  pid?: number;
  stdin: Writable;
  exited: Promise<Exit>;
  /** Kills it, and all that it has started. */
  stop(): void;
}

/** A runtime starts its shell commands in groups of their own, so its own group is not all of it. */
function groupsBelow(pid: number): number[] {
  const { stdout } = spawnSync("ps", ["-A", "-o", "pid=,ppid=,pgid="], { encoding: "utf8" });
  const table = (stdout ?? "").split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const family = [pid];
  for (const member of family) family.push(...table.flatMap(([id = 0, parent]) => (parent === member ? [id] : [])));
  return table.flatMap(([id = 0, , group]) => (id === group && family.includes(id) ? [id] : []));
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // It has ended already.
  }
}

export function killTree(pid: number): void {
  if (IS_WINDOWS) spawnSync("taskkill", ["/pid", `${pid}`, "/T", "/F"]);
  else for (const leader of [pid, ...groupsBelow(pid)]) killGroup(leader);
}

function parseLine(line: string): unknown {
  try {
    return line.startsWith("{") ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}

export interface ChildOptions {
  cwd: string;
  env: Record<string, string | undefined>;
  /** Gets each line of stdout, and its value if it is a JSON object. */
  onLine(line: string, event: unknown): void;
}

/** Starts a runtime in a process group of its own, which ends with it. */
export function startChild(bin: string, args: string[], { cwd, env, onLine }: ChildOptions): Child {
  const child = spawn(bin, args, { cwd, env: { ...env, PWD: cwd }, detached: !IS_WINDOWS, stdio: "pipe" });
  const { pid, stdin, stdout, stderr } = child as typeof child & Record<"stdin" | "stdout" | "stderr", object>;
  const exit: Exit = { code: null, signal: null, stderr: "" };
  let isRunning = pid !== undefined;
  stdin.on("error", () => {});
  createInterface({ input: stdout }).on("line", (line) => onLine(line, parseLine(line)));
  stderr.setEncoding("utf8").on("data", (text: string) => {
    exit.stderr = (exit.stderr + text).slice(-STDERR_CHARS);
  });
  const exited = new Promise<Exit>((done) => {
    child.on("error", (error) => done({ ...exit, unstarted: codeOf(error) ?? error.message }));
    child.on("exit", () => {
      isRunning = false;
      if (pid && !IS_WINDOWS) killGroup(pid);
      setTimeout(() => [stdout, stderr].map((stream) => stream.destroy()), DRAIN_MS).unref();
    });
    child.on("close", (code, signal) => done({ ...exit, code, signal }));
  });
  return { pid, stdin, exited, stop: () => void (isRunning && pid && killTree(pid)) };
}
