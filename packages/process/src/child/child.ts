import { createInterface } from "node:readline";
import { PassThrough, type Writable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import spawn from "cross-spawn";
import { IS_WINDOWS, superviseTree } from "./process-tree.js";

const STDERR_CHARS = 4000;
/** How long to keep reading after the exit. A process that the runtime left behind can hold the pipes open for ever. */
const DRAIN_MS = 1000;

export interface Exit {
  code: number | null;
  signal: string | null;
  /** The last few thousand characters, without colours. */
  stderr: string;
  /** Why it could not be started, such as `ENOENT`. */
  unstarted?: string;
}

export const howItEnded = ({ code, signal }: Exit): string => `It ended with ${signal ?? `exit code ${code}`}.`;

export interface Child {
  pid?: number;
  stdin: Writable;
  exited: Promise<Exit>;
  /** Kills it, and all that it has started. */
  stop(): void;
}

function parseLine(line: string): unknown {
  try {
    return line.startsWith("{") ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}

export interface ProcessOptions {
  cwd: string;
  env: Record<string, string | undefined>;
  /** Gets each line of stdout, and its value if it is a JSON object. */
  onLine(line: string, event: unknown): void;
}

/** What the system says of arguments that are too long. */
export const TOO_LONG = ["E2BIG", "ENAMETOOLONG"];

/** Starts a runtime in a process group of its own, which ends with it. */
export function startChild(bin: string, args: string[], options: ProcessOptions): Child {
  try {
    return supervised(bin, args, options);
  } catch (error) {
    // Node throws for this failure to start, where it reports the others as an event.
    const unstarted = `${(error as NodeJS.ErrnoException).code}`;
    if (!TOO_LONG.includes(unstarted)) throw error;
    const exit = { code: null, signal: null, stderr: "", unstarted };
    return { stdin: new PassThrough(), exited: Promise.resolve(exit), stop: () => {} };
  }
}

function supervised(bin: string, args: string[], { cwd, env, onLine }: ProcessOptions): Child {
  const child = spawn(bin, args, { cwd, env: { ...env, PWD: cwd }, detached: !IS_WINDOWS, stdio: "pipe" });
  const { pid, stdin, stdout, stderr } = child as typeof child & Record<"stdin" | "stdout" | "stderr", object>;
  let stderrTail = "";
  const tree = pid === undefined ? undefined : superviseTree(pid);
  stdin.on("error", () => {});
  createInterface({ input: stdout }).on("line", (line) => onLine(line, parseLine(line)));
  stderr.setEncoding("utf8").on("data", (text: string) => {
    stderrTail = (stderrTail + text).slice(-STDERR_CHARS);
  });
  const exited = new Promise<Exit>((done) => {
    const end = (exit: Omit<Exit, "stderr">) => done({ ...exit, stderr: stripVTControlCharacters(stderrTail) });
    child.on("error", ({ code, message }: NodeJS.ErrnoException) =>
      end({ code: null, signal: null, unstarted: code ?? message }),
    );
    child.on("exit", () => {
      tree?.end(false);
      setTimeout(() => [stdout, stderr].map((stream) => stream.destroy()), DRAIN_MS).unref();
    });
    child.on("close", (code, signal) => end({ code, signal }));
  });
  return { pid, stdin, exited, stop: () => tree?.end(true) };
}
