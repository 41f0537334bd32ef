import { randomBytes } from "node:crypto";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { hashOf } from "./content.js";
import { codeOf, type FileSystem, type Host, ifPresent } from "./host.js";
import { unobserved } from "./observer.js";

const LOCK_FILE = /^lock\.(\w+)\.(\d+)\.\w+$/;
/** A holder renews its file as it works. This frees a lock whose process cannot be looked up. */
const STALE_MS = 30_000;
const PATIENCE_MS = 120_000;
/** A shorter wait is not worth a message. */
const SILENT_MS = 1000;

type Waiter = Pick<Host, "fs" | "onWait">;

export interface Lock {
  renew(): void;
  release(): void;
}

/** Process ids mean something only on one machine and, in a sandbox, in one namespace. */
function placeOf(fs: FileSystem): string {
  let namespace = "";
  try {
    namespace = fs.readlinkSync("/proc/self/ns/pid");
  } catch {
    // Only Linux has one.
  }
  return hashOf(hostname() + namespace).slice(7, 15);
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

function lockFiles(fs: FileSystem, folder: string) {
  const place = placeOf(fs);
  return (ifPresent(() => fs.readdirSync(folder)) ?? []).flatMap((name) => {
    const [, from, pid] = LOCK_FILE.exec(name) ?? [];
    const path = join(folder, name);
    const touched = from && fs.statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    if (!touched) return [];
    // A file from a machine with a wrong clock may be dated in the future, and has to go stale too.
    const isRecent = Math.abs(Date.now() - touched) < STALE_MS;
    return [{ path, isLive: isRecent && (from !== place || isRunning(Number(pid))) }];
  });
}

/** Waits until no one is writing, without writing anything itself. */
export async function untilIdle(waiter: Waiter, folder: string, since = Date.now()): Promise<void> {
  const { fs, onWait } = unobserved(waiter);
  for (let hasTold = false; ; ) {
    const holder = lockFiles(fs, folder).find(({ isLive }) => isLive);
    if (!holder) return;
    const waited = Date.now() - since;
    if (waited > PATIENCE_MS) throw new Stop(workspaceProblems.LOCK_TIMEOUT(undefined, holder.path));
    if (waited > SILENT_MS && !hasTold) {
      hasTold = true;
      onWait?.(holder.path);
    }
    await sleep(10 + Math.random() * 60);
  }
}

/**
 * Each contender makes a file of its own and then looks for others. Two can never both find none, and since no one
 * takes over another's file, a killed holder's can be removed at once, with no race.
 */
export async function acquireLock(waiter: Waiter, folder: string): Promise<Lock> {
  const { fs } = waiter;
  const mine = join(folder, `lock.${placeOf(fs)}.${process.pid}.${randomBytes(6).toString("hex")}`);
  const since = Date.now();
  let firstMade: string | undefined;
  for (;;) {
    await untilIdle(waiter, folder, since);
    firstMade = fs.mkdirSync(folder, { recursive: true }) ?? firstMade;
    // The folder may go again at any moment: a holder that leaves it empty removes it.
    if (!ifPresent(() => fs.writeFileSync(mine, "", { flag: "wx" }) ?? true)) continue;
    const others = lockFiles(fs, folder).filter(({ path }) => path !== mine);
    for (const { path, isLive } of others) if (!isLive) ifPresent(() => fs.unlinkSync(path));
    if (!others.some(({ isLive }) => isLive)) break;
    fs.unlinkSync(mine);
    await sleep(Math.random() * 40);
  }
  let renewed = Date.now();
  return {
    renew() {
      if (Date.now() - renewed < STALE_MS / 10) return;
      renewed = Date.now();
      fs.utimesSync(mine, new Date(), new Date());
    },
    release() {
      ifPresent(() => fs.unlinkSync(mine));
      for (let empty = folder; removeIfEmpty(fs, empty) && empty.length > (firstMade ?? folder).length; )
        empty = dirname(empty);
    },
  };
}

export function removeIfEmpty(fs: FileSystem, folder: string): boolean {
  try {
    fs.rmdirSync(folder);
    return true;
  } catch (error) {
    return codeOf(error) === "ENOENT";
  }
}
