import type { Lab } from "../lab/lab.js";
import { measureChanges } from "./change.js";
import { measureCrossing } from "./crossing.js";
import type { Finding } from "./finding.js";
import { measureLimits, measureRelay } from "./limits.js";
import { measureParallel } from "./parallel.js";
import { measureRestrictions } from "./restrictions.js";
import { measureScopes } from "./scopes.js";

/**
 * Every experiment that needs no real model. They run one at a time, as a busy machine would skew a watcher's delay.
 */
export async function measureAll(lab: Lab, patienceMs: number): Promise<Finding[]> {
  const crossing = lab.hasSubagents ? await measureCrossing(lab) : [];
  const inheriting = crossing.find(({ id, value }) => id.startsWith("subagents.") && value === "session");
  const agent = /^subagents\.builtIn\.(.*)/.exec(inheriting?.id ?? "")?.[1] ?? "worker";
  return [
    ...(await measureChanges(lab, agent, patienceMs)),
    ...crossing,
    ...(lab.hasSubagents ? await measureRestrictions(lab) : []),
    ...(await measureLimits(lab)),
    ...(await measureRelay(lab)),
    ...(await measureScopes(lab)),
    ...(await measureParallel(lab)),
  ];
}
