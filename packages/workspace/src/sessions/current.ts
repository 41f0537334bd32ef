import { spawnSync } from "node:child_process";
import type { Adapter, Diagnostic } from "@xcaf/core";
import { labelOf, sortBy } from "@xcaf/core/internal";
import { ancestorsIn, LAUNCH_VARIABLE, PS_ARGUMENTS, type SessionRecord } from "@xcaf/relay/internal";
import { scopeProblems } from "../diagnostics/scopes.js";
import type { Host } from "../disk/host.js";
import { type Checkout, readSession, readSessions } from "./records.js";

/** `ps` gives whole seconds, and a clock may be corrected meanwhile. */
const AGE_SLACK_MS = 5000;

/** What it takes to find a runtime's sessions. Unlike an adapter, it is plain data. */
export type SessionRuntime = Pick<Adapter, "id" | "label" | "relay">;

export const sessionRuntimeOf = ({ id, label, relay }: Adapter): SessionRuntime => ({ id, label, relay });

/** The session whose shell a command runs in. With no `record`, `fault` says why the relay cannot be counted on. */
export type CurrentSession<Runtime = SessionRuntime> = { adapter: Runtime } & (
  | { record: SessionRecord; fault?: undefined }
  | { record?: undefined; fault: Diagnostic }
);

/** The command that asks. `pid` is its process, if that is not this one. */
export type Caller = Checkout & Pick<Host, "env"> & { pid?: number };

/** The latest session of the nearest runtime above the command. `unclear` where processes cannot be listed. */
function byProcess(caller: Caller, target: string): SessionRecord | "unclear" | undefined {
  const listed = spawnSync("ps", PS_ARGUMENTS, { encoding: "utf8", windowsHide: true }).stdout ?? "";
  const ancestors = ancestorsIn(listed, caller.pid ?? process.pid);
  if (ancestors.length === 0) return "unclear";
  const sessions = readSessions(caller).filter((session) => session.target === target);
  // A session from before a process began belonged to an earlier one with the same number.
  const found = ancestors.flatMap(({ pid, ageSeconds }) =>
    sessions.filter(
      (each) => each.pid === pid && Date.now() - Date.parse(each.seenAt) < ageSeconds * 1000 + AGE_SLACK_MS,
    ),
  );
  return found[0];
}

function recordOf(caller: Caller, { id: target, relay }: SessionRuntime): SessionRecord | "unclear" | undefined {
  const { sessionVariable, byProcess: isByProcess } = relay?.shell ?? {};
  if (!sessionVariable) return isByProcess ? byProcess(caller, target) : "unclear";
  const id = caller.env[sessionVariable];
  const record = id ? readSession(caller, target, id) : undefined;
  const pid = relay?.processVariable && Number(caller.env[relay.processVariable]);
  // The relay ran when that session was last open, and has not since it was resumed.
  return pid && record?.pid && record.pid !== pid ? undefined : record;
}

function sessionOf<Runtime extends SessionRuntime>(caller: Caller, adapter: Runtime): CurrentSession<Runtime> {
  const record = recordOf(caller, adapter);
  if (record && record !== "unclear") return { adapter, record };
  const problem = record ? scopeProblems.SESSION_UNCLEAR : scopeProblems.RELAY_NOT_RUN;
  return { adapter, fault: { ...problem(undefined, labelOf(adapter)), target: adapter.id } };
}

/**
 * Undefined outside any session of these runtimes. One session may have started another, whose shell then has the
 * variables of both. The inner one began later, and one that the relay has not seen may be the inner one.
 */
export function currentSession<Runtime extends SessionRuntime>(
  caller: Caller,
  adapters: Runtime[],
): CurrentSession<Runtime> | undefined {
  const present = adapters.filter(({ relay }) => relay?.shell && caller.env[relay.shell.variable]);
  const setByForks = present.flatMap(({ relay }) => relay?.shell?.alsoSets ?? []);
  const sessions = present
    .map((adapter) => sessionOf(caller, adapter))
    .filter(({ adapter, record }) => record || !setByForks.includes(adapter.relay?.shell?.variable ?? ""));
  return sessions.find(({ fault }) => fault) ?? sortBy(sessions, ({ record }) => record?.startedAt ?? "").at(-1);
}

/** The environment for a new session, without what would pass it off as the one that started it. */
export function withoutSession(env: Host["env"], adapters: Adapter[]): Host["env"] {
  const names = adapters.flatMap(({ relay }) => [relay?.shell?.variable, relay?.shell?.sessionVariable]);
  return Object.fromEntries(Object.entries(env).filter(([name]) => name !== LAUNCH_VARIABLE && !names.includes(name)));
}
