import { spawn, spawnSync } from "node:child_process";

export const IS_WINDOWS = process.platform === "win32";
const POLL_MS = 1000;
/**
 * A shell script that kills the runtime if xcaf dies. xcaf writes it a line of process groups every second. Its input
 * closes when xcaf ends, even by SIGKILL, and it then kills the groups on the last line.
 */
const WATCHDOG = 'while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- "-$group"; done';

/**
 * The process groups of `pid` and all below it, with those of `known` that still have a member. A runtime starts its
 * shell commands in groups of their own, and those outlive it.
 */
function groupsOf(pid: number | undefined, known: number[]): number[] {
  const { stdout } = spawnSync("ps", ["-A", "-o", "pid=,ppid=,pgid="], { encoding: "utf8" });
  if (!stdout) return known;
  const table = stdout
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number) as [number, number, number]);
  const family = new Set(table.flatMap(([id, , group]) => (id === pid || known.includes(group) ? [id] : [])));
  for (const member of family) for (const [id, parent] of table) if (parent === member) family.add(id);
  return [
    ...new Set(
      table.flatMap(([id, , group]) => (family.has(id) && (family.has(group) || known.includes(group)) ? [group] : [])),
    ),
  ];
}

/** Follows a process that leads a group. `end` kills it and all that it has started, and so does xcaf's own death. */
export function superviseTree(pid: number): { end(isRunning: boolean): void } {
  if (IS_WINDOWS)
    return { end: (isRunning) => void (isRunning && spawnSync("taskkill", ["/pid", `${pid}`, "/T", "/F"])) };
  const watchdog = spawn("/bin/sh", ["-c", WATCHDOG], { detached: true, stdio: ["pipe", "ignore", "ignore"] });
  watchdog
    .on("error", () => {})
    .stdin.on("error", () => {})
    .write(`${pid}\n`);
  let groups = [pid];
  const timer = setInterval(() => {
    groups = groupsOf(pid, groups);
    watchdog.stdin.write(`${groups.join(" ")}\n`);
  }, POLL_MS);
  return {
    end(isRunning) {
      if (watchdog.stdin.writableEnded) return;
      clearInterval(timer);
      for (const group of groupsOf(isRunning ? pid : undefined, groups)) {
        try {
          process.kill(-group, "SIGKILL");
        } catch {
          // It has ended already.
        }
      }
      watchdog.stdin.end("\n");
    },
  };
}
