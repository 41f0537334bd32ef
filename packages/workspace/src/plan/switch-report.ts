import type { Adapter, Boundary, Build, OutputSurface, Reach, RelayData } from "@xcaf/core";
import { canonical, groupBy, isRelayable, own, reachOf, sortBy, unique } from "@xcaf/core/internal";
import { hashOf } from "../content.js";
import type { Disk } from "../disk.js";
import type { Ownership } from "../records/formats.js";
import { type Records, relayDataPath } from "../records/read.js";
import { idOf } from "./claims.js";
import type { Plan } from "./plan.js";

/** What an apply means for a session of one target that is already running. */
export interface SwitchReport {
  changes: {
    surface: string;
    reach: Reach;
    byRelay: boolean;
    /** None for a text that only the relay carries. */
    paths: string[];
    /** What the user must also trust or approve. */
    needs: string[];
  }[];
  /** How long a `delayed` change may take. */
  delayMs: number;
  /** Restrictions that were in force, and no longer are. */
  lifted: string[];
}

interface Touched {
  surface: string;
  path?: string;
  needs?: string[];
}

const RELAY_FAULTS = ["RELAY_OVERFLOW", "RELAY_DISABLED"];

/** `relayReach` is when the relay's own hooks are, or will be, in place. */
function routeOf(adapter: Adapter, boundary: Boundary, build: Build, surface: OutputSurface, relayReach: Reach) {
  const byFile = surface === "other" ? "unknown" : reachOf(boundary, surface === "relay" ? "hooks" : surface);
  const isRelayed =
    build.ledgers.some(({ target, relayed }) => target === adapter.id && relayed) &&
    ["context", "rule", "nested-context", "scoped-rule"].includes(surface) &&
    boundary.traits?.["relay-delivers-whole"]?.holds !== false &&
    !build.diagnostics.some(({ target, code }) => target === adapter.id && RELAY_FAULTS.includes(code));
  if (!isRelayed || byFile === "subagent") return { reach: byFile, byRelay: false };
  return { reach: adapter.relay?.unverified ? "unknown" : relayReach, byRelay: true };
}

function touchedOutputs(target: string, before: Ownership | undefined, { steps, next }: Plan): Touched[] {
  const claimsIn = (record: Ownership | undefined, real: string) =>
    (own(record?.sharedFiles, real)?.claims ?? []).filter(
      ({ targets, adopted }) => targets.includes(target) && !adopted,
    );
  return steps
    .filter(({ targets }) => targets.includes(target))
    .flatMap(({ path, real, needs }): Touched[] => {
      const file = own(next.files, path) ?? own(before?.files, path);
      // The relay's script is read anew each time that it runs.
      if (file) return file.surface === "relay" ? [] : [{ surface: file.surface, path, needs }];
      const copies = groupBy([...claimsIn(before, real), ...claimsIn(next, real)], (claim) => idOf(claim) + claim.hash);
      return [...copies.values()].flatMap(([{ surface }, twin]) => (twin ? [] : [{ surface, path, needs }]));
    });
}

/** In `isolated` mode a text changes no output, and shows only in the relay's data. */
function touchedTexts(target: string, build: Build, disk: Disk): Touched[] {
  const ledger = build.ledgers.find((each) => each.target === target);
  if (!ledger?.relayed) return [];
  let earlier: Pick<RelayData["texts"][number], "id" | "text" | "files">[] = [];
  try {
    earlier = [...JSON.parse(`${disk.inspect(relayDataPath(target)).bytes}`).texts];
  } catch {
    // With no data, the relay has sent nothing so far.
  }
  const unfiled = [...earlier, ...ledger.texts.filter(isRelayable)].filter(({ files }) => files.length === 0);
  return [...groupBy(unfiled, ({ id, text }) => id + text).values()].flatMap(([{ id }, twin]) =>
    twin ? [] : [{ surface: id.split(" ")[0] ?? "" }],
  );
}

export function switchReport(
  adapter: Adapter,
  boundary: Boundary,
  { build, plan, records, disk }: { build: Build; plan: Plan; records: Records; disk: Disk },
): SwitchReport {
  const { id } = adapter;
  const before = own(records.state.targets, id) ? records.state : records.sum;
  const touched = [...touchedOutputs(id, before, plan), ...touchedTexts(id, build, disk)];
  const relayReach = touched.some(({ surface }) => surface === "relay") ? reachOf(boundary, "hooks") : "subagent";
  const changes = sortBy(
    groupBy(touched, ({ surface }) => surface),
    ([surface]) => surface,
  ).map(([surface, group]) => ({
    surface,
    ...routeOf(adapter, boundary, build, surface as OutputSurface, relayReach),
    paths: unique(group.flatMap(({ path }) => path ?? [])),
    needs: unique(group.flatMap(({ needs = [] }) => needs)),
  }));
  const restrictionsIn = (record: typeof before) =>
    own<{ restrictions?: string[] }>(record?.targets, id)?.restrictions ?? [];
  return {
    changes,
    delayMs: changes.some(({ reach }) => reach === "delayed") ? (boundary.limits?.["watcher-delay-ms"]?.value ?? 0) : 0,
    lifted: restrictionsIn(before).filter((restriction) => !restrictionsIn(plan.next).includes(restriction)),
  };
}

/** The surfaces on which `child` has something that `base` lacks, and that a running session is known to lock. */
export function lockedAdditions(adapter: Adapter, boundary: Boundary, base: Build, child: Build): OutputSurface[] {
  const outputsOf = ({ files, sharedFiles }: Build) =>
    [
      ...files.map((file) => ({ ...file, id: file.path + hashOf(file.content) })),
      ...sharedFiles.flatMap(({ path, claims }) =>
        claims.map((claim) => ({ ...claim, id: canonical([path, claim.key, claim.value]) })),
      ),
    ].filter(({ targets }) => targets.includes(adapter.id));
  const inherited = new Set(outputsOf(base).map(({ id }) => id));
  const added = unique(outputsOf(child).flatMap(({ id, surface }) => (inherited.has(id) ? [] : [surface])));
  return added
    .filter((surface) => ["turn", "restart"].includes(routeOf(adapter, boundary, child, surface, "subagent").reach))
    .sort();
}
