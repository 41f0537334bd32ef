import type { Adapter, Boundary, Build, BuiltFile, OutputSurface, Reach } from "@xcaf/core";
import type { DetailedBuild } from "@xcaf/core/internal";
import {
  canonical,
  getOwn,
  groupBy,
  hasSubagents,
  isInPackCopy,
  once,
  reachOf,
  sortBy,
  unique,
} from "@xcaf/core/internal";
import { isRelayable, parseRelayData, relayDataPath } from "@xcaf/relay/internal";
import type { Snapshot } from "../commit/transaction.js";
import { hashOf } from "../disk/content.js";
import type { Disk } from "../disk/disk.js";
import { versionOf } from "../plan/claim-records.js";
import type { Plan } from "../plan/plan.js";
import type { Ownership } from "../records/formats.js";
import { currentRecord } from "../records/history.js";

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
  /** False for a runtime with no subagents. There, a `reach` of `subagent` means the main agent's next request. */
  hasSubagents?: false;
  /** Restrictions that were in force, and no longer are. */
  lifted: string[];
}

/** Something that an apply changes for a target. */
interface Touched {
  surface: string;
  path?: string;
  needs?: string[];
}

const RELAYED_SURFACES = ["context", "rule", "nested-context", "scoped-rule"];

/** How and when a change to a surface arrives. `relayReach` is when the relay's own hooks are, or will be, in place. */
function routeOf(
  adapter: Adapter,
  boundary: Boundary,
  { targets }: DetailedBuild,
  surface: OutputSurface,
  relayReach: Reach,
) {
  const byFile = surface === "other" ? "unknown" : reachOf(boundary, surface === "relay" ? "hooks" : surface);
  const isRelayed =
    targets.get(adapter.id)?.relayDelivers &&
    RELAYED_SURFACES.includes(surface) &&
    boundary.traits?.["relay-delivers-whole"]?.holds !== false;
  if (!isRelayed || byFile === "subagent" || byFile === "delayed") return { reach: byFile, byRelay: false };
  return { reach: adapter.relay?.unverified ? "unknown" : relayReach, byRelay: true };
}

/** The items that are in only one of two lists. */
const differing = <T>(before: T[], after: T[], identify: (item: T) => string): T[] =>
  [...groupBy([...before, ...after], identify).values()].flatMap((copies) => (copies.length === 1 ? copies : []));

function touchedOutputs(target: string, before: Ownership | undefined, { steps, next }: Plan): Touched[] {
  const claimsIn = (record: Ownership | undefined, real: string) =>
    (getOwn(record?.sharedFiles, real)?.claims ?? []).filter(
      ({ targets, adopted, handWritten }) => targets.includes(target) && !(adopted && handWritten),
    );
  // One step changes a file for all who reach it through symlinks, but it names only the targets of one path.
  const ownFiles = once(() => {
    const own = Object.entries(next.files).filter(([, { targets }]) => targets.includes(target));
    return new Set(own.map(([path, { real = path }]) => real));
  });
  return steps
    .filter(({ targets, real }) => targets.includes(target) || ownFiles().has(real))
    .flatMap(({ path, real, needs }): Touched[] => {
      const file = getOwn(next.files, path) ?? getOwn(before?.files, path);
      // The relay's script and a pack's scripts are read anew each time that they run.
      const isScript = file?.surface === "relay" || isInPackCopy(path);
      if (file) return isScript ? [] : [{ surface: file.surface, path, needs }];
      const changed = differing(claimsIn(before, real), claimsIn(next, real), versionOf);
      return changed.map(({ surface }) => ({ surface, path, needs }));
    });
}

/** In `isolated` mode a text changes no output, and shows only in the relay's data. */
function touchedTexts(target: string, { targets }: DetailedBuild, disk: Disk): Touched[] {
  const ledger = targets.get(target)?.ledger;
  if (!ledger?.relayed) return [];
  const earlier = parseRelayData(disk.inspect(relayDataPath(target)).bytes?.toString(), target)?.texts ?? [];
  const inNoFile = (texts: { id: string; text: string; files: string[]; surface: string }[]) =>
    texts.filter(({ files }) => files.length === 0);
  const changed = differing(inNoFile(earlier), inNoFile(ledger.texts.filter(isRelayable)), ({ id, text }) => id + text);
  return changed.map(({ surface }) => ({ surface }));
}

export function switchReport(
  adapter: Adapter,
  boundary: Boundary,
  build: DetailedBuild,
  plan: Plan,
  { records, disk }: Snapshot,
): SwitchReport {
  const { id } = adapter;
  const before = currentRecord(records, id);
  const touched = [...touchedOutputs(id, before, plan), ...touchedTexts(id, build, disk)];
  // Where hooks are code, a new relay shows only in its files, which a running session has not loaded.
  const isNewRelayFile = ({ path, targets }: Plan["steps"][number]) =>
    targets.includes(id) && getOwn(plan.next.files, path)?.surface === "relay" && !getOwn(before?.files, path);
  const changesRelay = touched.some(({ surface }) => surface === "relay") || plan.steps.some(isNewRelayFile);
  const relayReach = changesRelay ? reachOf(boundary, "hooks") : "subagent";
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
    getOwn<{ restrictions?: string[] }>(record?.targets, id)?.restrictions ?? [];
  const inForce = new Set(restrictionsIn(plan.next));
  return {
    changes,
    delayMs: changes.some(({ reach }) => reach === "delayed") ? (boundary.limits?.["watcher-delay-ms"]?.value ?? 0) : 0,
    ...(!hasSubagents(boundary) && { hasSubagents: false }),
    lifted: restrictionsIn(before).filter((restriction) => !inForce.has(restriction)),
  };
}

/** The surfaces on which `child` has something that `base` lacks, and that a running session is known to lock. */
export function lockedAdditions(
  adapter: Adapter,
  boundary: Boundary,
  base: Build,
  child: DetailedBuild,
): OutputSurface[] {
  const isMine = ({ targets }: { targets: string[] }) => targets.includes(adapter.id);
  const claimsOf = ({ sharedFiles }: Build) =>
    sharedFiles.flatMap(({ path, claims }) =>
      claims.filter(isMine).map(({ key, value, surface }) => ({ id: canonical([path, key, value]), surface })),
    );
  const baseFiles = new Map(base.files.filter(isMine).map(({ path, content }) => [path, content]));
  const baseClaims = new Set(claimsOf(base).map(({ id }) => id));
  function isInherited({ path, content }: BuiltFile): boolean {
    const inBase = baseFiles.get(path);
    return inBase !== undefined && (inBase === content || hashOf(inBase) === hashOf(content));
  }
  const newFiles = child.build.files.filter((file) => isMine(file) && !isInherited(file));
  const newClaims = claimsOf(child.build).filter(({ id }) => !baseClaims.has(id));
  const added = unique([...newFiles, ...newClaims].map(({ surface }) => surface));
  return added
    .filter((surface) => ["turn", "restart"].includes(routeOf(adapter, boundary, child, surface, "subagent").reach))
    .sort();
}
