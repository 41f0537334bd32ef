import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Activity } from "@xcaf/core";
import { checkStarted, configReader, type Driver, howItEnded, startChild } from "@xcaf/process/internal";
import { ifPresent, type Workspace } from "@xcaf/workspace/internal";
import { DenialTally } from "../activity/denials.js";
import { ActivityLog } from "../activity/log.js";
import type { Run } from "../runs/format.js";
import type { RunStore } from "../runs/store.js";
import { withBlueprint } from "./blueprint.js";
import { childEnvironment } from "./environment.js";
import type { LaunchOptions } from "./options.js";
import { ownUsage } from "./verdict.js";

const POLL_MS = 200;
const MAX_STARTS = 5;
const BACK_OFF_MS = 500;

/** Says why the run has to end now, if it has to. */
type Interruption = () => Run["status"] | undefined;

type Launch = Awaited<ReturnType<typeof launchOf>>;

async function launchOf(run: Run, { headless }: Driver, store: RunStore, workspace: Workspace, options: LaunchOptions) {
  const { id, folder, request } = run;
  const scratch = store.pathOf(id, "scratch");
  fs.mkdirSync(scratch, { recursive: true });
  const prompt = store.read(id, "prompt.md") ?? "";
  const plain = headless.launch({ ...request, prompt, folder, scratch, config: configReader(folder) });
  const launch = await withBlueprint(plain, run, workspace, options);
  return { ...launch, env: { ...(await childEnvironment(workspace)), ...launch.env, XCAF_RUN_ID: id } };
}

/** Follows what a session does: it tells the caller, and puts each denial on the record at once, in case xcaf dies. */
function follow(run: Run, { headless }: Driver, store: RunStore, { onProgress }: LaunchOptions) {
  const log = new ActivityLog(run, headless);
  const tally = new DenialTally();
  const note = (found: Activity[]) => {
    for (const activity of found) {
      tally.add(activity);
      if (activity.kind === "denial") store.save(Object.assign(run, { denied: tally.denied }));
      onProgress?.({ ...run }, activity);
    }
  };
  return { tally, onLine: (line: string) => note(log.read(line)), onEnd: (stderr: string) => note(log.end(stderr)) };
}

/** Starts the runtime once, and waits for its end. Its output goes to the record as it comes. */
async function attempt(
  run: Run,
  driver: Driver,
  store: RunStore,
  launch: Launch,
  interruption: Interruption,
  options: LaunchOptions,
) {
  const { id, folder } = run;
  const { headless } = driver;
  const scratch = store.pathOf(id, "scratch");
  const events: unknown[] = [];
  const outcomeNow = () =>
    headless.outcome(events, (name) => ifPresent(() => fs.readFileSync(join(scratch, name), "utf8")));
  const follower = follow(run, driver, store, options);
  const child = startChild(driver.bin, launch.args, {
    cwd: folder,
    env: launch.env,
    onLine(line, event) {
      fs.appendFileSync(store.pathOf(id, "output.jsonl"), `${line}\n`);
      if (event) events.push(event);
      // Noted early, so that a run which crashes can still be resumed.
      const sessionId = events.length <= 20 && !run.sessionId ? outcomeNow().sessionId : undefined;
      if (sessionId) store.save(Object.assign(run, { sessionId }));
      follower.onLine(line);
    },
  });
  child.stdin.end(launch.stdin);
  let cutShort: Run["status"] | undefined;
  const watcher = setInterval(() => {
    cutShort ??= interruption();
    if (cutShort) child.stop();
  }, POLL_MS);
  const exit = await child.exited.finally(() => clearInterval(watcher));
  checkStarted(driver, exit);
  follower.onEnd(exit.stderr);
  // After its first event a session may have done work, which a new start would do twice.
  const hasClashed = !cutShort && exit.code !== 0 && events.length === 0 && headless.clashed?.(exit.stderr);
  return { ...outcomeNow(), exit, cutShort, hasClashed, tally: follower.tally };
}

/**
 * Runs the session to its end, or until it is stopped. One that ended well is left `running`, for `verdictOf` to judge,
 * and has an `error` only if its denials blocked it.
 */
export async function runSession(
  run: Run,
  driver: Driver,
  store: RunStore,
  workspace: Workspace,
  options: LaunchOptions,
): Promise<Partial<Run>> {
  const { id, request } = run;
  const { signal } = options;
  const launch = await launchOf(run, driver, store, workspace, options);
  const deadline = Date.now() + (request.timeoutSeconds ?? Number.POSITIVE_INFINITY) * 1000;
  const interruption: Interruption = () => {
    if (signal?.aborted || store.isAskedToStop(id)) return "stopped";
    return Date.now() > deadline ? "timed-out" : undefined;
  };
  let last = await attempt(run, driver, store, launch, interruption, options);
  for (let starts = 1; last.hasClashed && starts < MAX_STARTS; starts++) {
    // The delay is random, so that two sessions that clashed do not retry at the same moment.
    await sleep(Math.random() * BACK_OFF_MS * starts);
    const status = interruption();
    if (status) return { status };
    last = await attempt(run, driver, store, launch, interruption, options);
  }

  const { sessionId = run.sessionId, message, usage, error, exit, cutShort, tally } = last;
  const failure =
    error ?? (exit.code === 0 || last.exitsForDenial ? undefined : exit.stderr.trim() || howItEnded(exit));
  const earlier = request.resume
    ? store.all().findLast((other) => other.id !== id && other.sessionId === request.resume && other.reportedUsage)
    : undefined;
  return {
    status: cutShort ?? (failure ? "failed" : "running"),
    sessionId,
    message,
    error: cutShort ? undefined : (failure ?? tally.whyBlocked(message)),
    denied: tally.denied,
    usage: ownUsage(usage, earlier?.reportedUsage, driver.headless.cumulative),
    reportedUsage: usage,
  };
}
