import type { SessionRecord } from "@xcaf/relay/internal";
import { loadAdapters } from "../build/adapters.js";
import { compileApplied } from "../build/compile-target.js";
import { type CacheOptions, type CacheRequest, recall } from "../cache/recall.js";
import { type Keep, remembering } from "../cache/remember.js";
import { diagnosticsOf, Stop } from "../diagnostics/problems.js";
import { hostOf } from "../disk/host.js";
import { unobserved } from "../disk/observer.js";
import { choose, type PreparedChoices, type UseResult } from "../sessions/choosing.js";
import { type Caller, type CurrentSession, currentSession, sessionRuntimeOf } from "../sessions/current.js";
import { namedSession } from "../sessions/records.js";
import { whyNoScopes } from "../sessions/refresh.js";
import { openWorkspace } from "../sources/open.js";
import { prepareChoices } from "./use-choices.js";

export type { UseResult };

export interface UseOptions extends Omit<CacheOptions, "global"> {
  /** With neither this nor `reset`, nothing is chosen: the blueprints are only prepared and reported. */
  blueprint?: string;
  /** Leave the main agent as it is. */
  subagents?: boolean;
  /** A session's id, or the start of it. Left out, the session whose shell this is, or else the checkout's default. */
  session?: string;
  /** End the choice. */
  reset?: boolean;
}

const wishOf = ({ blueprint, subagents, reset }: UseOptions) => ({
  blueprint: reset ? undefined : blueprint,
  subagents,
  reset,
});

const requestOf = (options: UseOptions): CacheRequest => ["use", wishOf(options).blueprint];

const failed = (error: unknown): UseResult => ({
  ok: false,
  targets: [],
  blueprints: [],
  diagnostics: diagnosticsOf(error),
});

type FoundSession =
  /** With no `record`, the command runs outside any session. */
  | { kind: "found"; record?: SessionRecord }
  /** The relay has not run in it. */
  | { kind: "unreached"; session: CurrentSession & { fault: object } }
  /** No applied runtime has a session here, and the other runtimes (`known`) have not been loaded to look for one. */
  | { kind: "undecided" };

/** The session that the command is about. */
function findSession(caller: Caller, { applied, known }: PreparedChoices, id: string | undefined): FoundSession {
  if (id) return { kind: "found", record: namedSession(caller, id) };
  const runtimes = applied.map(({ runtime }) => runtime);
  const session = currentSession(caller, runtimes) ?? (known && currentSession(caller, known));
  if (session?.fault) return { kind: "unreached", session };
  return session || known ? { kind: "found", record: session?.record } : { kind: "undecided" };
}

/** `use`, if the cache has what it needs. Otherwise it does nothing. */
export async function useFromCache(options: UseOptions, pid?: number): Promise<UseResult | undefined> {
  const recalled = recall<PreparedChoices>(options, requestOf(options));
  if (!recalled?.isCurrent()) return undefined;
  const choices = recalled.value;
  try {
    const host = hostOf(options);
    const found = findSession({ ...host, root: choices.root, pid }, choices, options.session);
    return found.kind === "found" ? await choose(host, choices, wishOf(options), found.record) : undefined;
  } catch (error) {
    return failed(error);
  }
}

async function useFromSources(
  options: UseOptions,
  pid: number | undefined,
  keep: Keep<PreparedChoices>,
): Promise<UseResult> {
  const workspace = await openWorkspace(options);
  const wish = wishOf(options);
  const caller = { ...unobserved(workspace), pid };
  const choices = await prepareChoices(workspace, options, wish.blueprint);
  let found = findSession(caller, choices, options.session);
  if (found.kind === "undecided") {
    choices.known = (await loadAdapters(workspace, [...workspace.catalog.names.values()])).map(sessionRuntimeOf);
    found = findSession(caller, choices, undefined);
  }
  keep(choices);
  if (found.kind === "unreached") {
    const { adapter, fault } = found.session;
    const compiled = await compileApplied(workspace, adapter.id, {
      ...options,
      blueprint: undefined,
      orBaseline: true,
    });
    throw new Stop(whyNoScopes(compiled, workspace) ?? fault);
  }
  return choose(caller, choices, wish, found.kind === "found" ? found.record : undefined);
}

/** `use`, on behalf of the process `pid`. */
export const useFrom = async (options: UseOptions, pid?: number): Promise<UseResult> =>
  (await useFromCache(options, pid)) ??
  remembering(options, requestOf(options), (observed, keep: Keep<PreparedChoices>) =>
    useFromSources(observed, pid, keep).catch(failed),
  );

/** Gives one session a blueprint's contexts and rules from now on. It writes only in `.xcaffold/`. */
export const use = (options: UseOptions = {}): Promise<UseResult> => useFrom(options);
