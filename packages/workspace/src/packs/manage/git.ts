// Runs the user's own git, so that their credentials, proxies and URL rewrites apply.
import { spawn } from "node:child_process";
import type { Host } from "../../disk/host.js";

const TIMEOUT_MINUTES = 10;
/** In a git hook these name the project's own repository. */
const OF_ONE_REPOSITORY =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|SHALLOW_FILE|QUARANTINE_PATH|(ALTERNATE_)?OBJECT_DIRECTOR(Y|IES))$/;
const SETTINGS = ["core.hooksPath=/dev/null", "core.fsmonitor=false", "gc.auto=0", "maintenance.auto=false"];

export interface FetchOptions {
  /** There is a terminal, in which git and ssh may ask for credentials. */
  interactive?: boolean;
  signal?: AbortSignal;
}

export type GitCaller = Pick<Host, "env"> & FetchOptions;

export interface GitStreams {
  input?: string;
  /** git is stopped once it has printed more. */
  mostBytes?: number;
}

export type GitOutcome = { ok: true; stdout: Buffer } | { ok: false; why: string; isTooLong?: boolean };

function environmentFor({ env, interactive }: GitCaller) {
  const inherited = Object.entries(env).filter(([name]) => !OF_ONE_REPOSITORY.test(name));
  const noPrompts = interactive ? {} : { GIT_TERMINAL_PROMPT: "0", GCM_INTERACTIVE: "never" };
  // In English, since some of git's complaints call for another way to fetch.
  return { ...Object.fromEntries(inherited), ...noPrompts, LANGUAGE: "en" };
}

/** A URL rewrite may have put a token into the URL that git complains about. */
const complaintIn = (stderr: Buffer[]) =>
  `${Buffer.concat(stderr)}`
    .replace(/(\w+:\/\/)[^/\s]*@/g, "$1")
    .split(/[\r\n]+/)
    .filter((line) => line.trim() && !line.startsWith("hint:"))
    .slice(0, 3)
    .join(" ");

export function runGit(caller: GitCaller, args: string[], streams: GitStreams = {}): Promise<GitOutcome> {
  const { input = "", mostBytes = Number.POSITIVE_INFINITY } = streams;
  const { signal, interactive } = caller;
  if (signal?.aborted) return Promise.resolve({ ok: false, why: "it was interrupted." });
  // ssh asks on the terminal itself, unless it is in a session that has none.
  const detached = !interactive && process.platform !== "win32";
  const settings = SETTINGS.flatMap((setting) => ["-c", setting]);
  const child = spawn("git", [...settings, "--literal-pathspecs", ...args], {
    env: environmentFor(caller),
    detached,
    windowsHide: true,
  });
  const stdout: Buffer[] = [];
  const stderr: Buffer[] = [];
  child.stderr.on("data", (chunk) => stderr.push(chunk));
  child.stdin.on("error", () => {}).end(input);

  return new Promise((resolve) => {
    let stoppedFor: string | undefined;
    function stop(why: string): void {
      stoppedFor = why;
      try {
        if (child.pid) process.kill(detached ? -child.pid : child.pid);
      } catch {
        // It has just ended by itself.
      }
      child.stdout.destroy();
      child.stderr.destroy();
    }
    const interrupt = () => stop("it was interrupted.");
    const timer = setTimeout(() => stop(`git did not end in ${TIMEOUT_MINUTES} minutes.`), TIMEOUT_MINUTES * 60_000);
    function end(outcome: GitOutcome): void {
      clearTimeout(timer);
      signal?.removeEventListener("abort", interrupt);
      resolve(outcome);
    }
    signal?.addEventListener("abort", interrupt);
    let printed = 0;
    child.stdout.on("data", (chunk) => {
      stdout.push(chunk);
      printed += chunk.length;
      if (printed > mostBytes) stop("git printed too much.");
    });
    child.on("error", () => end({ ok: false, why: "git is not installed, or not on PATH." }));
    child.on("close", (code) => {
      if (stoppedFor) end({ ok: false, why: stoppedFor, isTooLong: printed > mostBytes });
      else end(code === 0 ? { ok: true, stdout: Buffer.concat(stdout) } : { ok: false, why: complaintIn(stderr) });
    });
  });
}
