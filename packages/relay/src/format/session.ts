import { parseStored } from "./parse.js";

// All three of these are stored formats. Times are ISO 8601.

/** A blueprint that was chosen for one session, or for all of a checkout's. */
export interface Choice {
  version: 1;
  at: string;
  /** What subagents get. */
  blueprint: string;
  /** What the main agent gets. Left out, a wider scope decides. */
  parent?: string;
}

/** What `xcaf start` tells the relay, as JSON in `LAUNCH_VARIABLE`. */
export interface SessionLaunch extends Choice {
  target: string;
  /** The instruction files that the runtime was told not to load. */
  hidden: string[];
}

export const LAUNCH_VARIABLE = "XCAF_LAUNCH";

/** A launch gives its blueprint to the main agent and to the subagents alike. */
export const launchUnder = (
  blueprint: string,
  rest: Pick<SessionLaunch, "at" | "target" | "hidden">,
): SessionLaunch => ({
  version: 1,
  at: rest.at,
  target: rest.target,
  blueprint,
  parent: blueprint,
  hidden: rest.hidden,
});

/** The proof that the relay runs in a session. */
export interface SessionRecord {
  version: 1;
  target: string;
  id: string;
  startedAt: string;
  seenAt: string;
  /** The runtime's process, where the relay can tell it. */
  pid?: number;
  /** How many hooks carry text to the main agent. */
  hooks: number;
  /** It outlasts a resume that `xcaf start` did not make. */
  launch?: SessionLaunch;
}

/** The launch of this target's session. One that was inherited from another runtime's session does not count. */
export function launchIn(env: Record<string, string | undefined>, target: string): SessionLaunch | undefined {
  const launch = parseStored<SessionLaunch>(env[LAUNCH_VARIABLE]);
  return launch?.target === target ? launch : undefined;
}

export interface Choices {
  own?: Choice;
  launch?: Choice;
  byDefault?: Choice;
}

/** A blueprint that counts in place of the applied one, and what asked for it. */
export interface Chosen {
  blueprint: string;
  by: "marker" | "use" | "start" | "default";
}

/** What `xcaf use` chose for a session, unless `xcaf start` has resumed the session since. */
export const standingChoice = ({ own, launch }: Choices): Choice | undefined =>
  launch && own && own.at < launch.at ? undefined : own;

/** The narrowest choice wins. */
export function chosenFor(who: "subagents" | "parent", { own, launch, byDefault }: Choices): Chosen | undefined {
  const ranked = [
    ["use", standingChoice({ own, launch })],
    ["start", launch],
    ["default", byDefault],
  ] as const;
  for (const [by, choice] of ranked) {
    const blueprint = who === "parent" ? choice?.parent : choice?.blueprint;
    if (blueprint) return { blueprint, by };
  }
  return undefined;
}
