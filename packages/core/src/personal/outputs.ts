// Sorts what the adapters render for one user into what can be written, and what cannot.

import type { Adapter, Output } from "../adapter/contract.js";
import { resourcesIn } from "../adapter/support.js";
import type { TargetOutput } from "../build/outputs.js";
import type { LayoutTarget } from "../layout/target.js";
import { describe } from "../model/kinds.js";
import { isPersonal } from "../model/personal.js";
import type { Resource, Selection } from "../selection/types.js";
import { groupBy, unique } from "../util/collections.js";
import type { Route, Routes } from "./routes.js";

/** Something that gets no file. */
export interface Undelivered {
  targets: string[];
  /** Empty for the relay, and for a pass-through file. */
  resources: Resource[];
  /** That pass-through file. */
  source?: string;
  isRelay?: boolean;
  /** It would arrive if the team's build had the relay. */
  needsRelay?: boolean;
  /** Set if only these keys of it are left out. */
  keys?: string[];
  /** The team has a resource of that name, in this file. */
  teamFile?: string;
  why: string;
}

export interface TeamTarget {
  adapter: Adapter;
  selection: Selection;
  hasRelay: boolean;
}

/** Equal for the outputs of one target that work only together. Each file of settings works by itself. */
function unitOf({ output: { surface, from, path }, targets, source }: TargetOutput): string {
  if (surface === "relay" || surface === "hooks") return `${targets[0]} ${surface}`;
  const [resource] = from;
  const isByFile =
    source || !resource || resource.kind === "settings" || resource.kind === "context" || resource.kind === "rule";
  return `${targets[0]} ${isByFile ? path : describe(resource)}`;
}

/** Such claims follow from the layout, which is the team's. A personal place brings its own. */
const isOfLayout = ({ output, source }: TargetOutput) =>
  "claims" in output && output.surface === "settings" && output.from.length === 0 && !source;

/** A second file for a resource that the team has would not replace the team's: the runtime would see both. */
function hasTeamNamesake(unit: TargetOutput[], route: Route, teamIds: Set<string>): boolean {
  const isFile = ({ output }: TargetOutput) =>
    "content" in output && ["agent", "skill", "command"].includes(output.surface);
  const differs = route.kind === "closed" || route.outputs.length > 0;
  return (
    differs && unit.some((each) => isFile(each) && each.output.from.some((resource) => teamIds.has(describe(resource))))
  );
}

export function routeOutputs(all: TargetOutput[], teams: Map<string, TeamTarget>, routes: Routes) {
  const routed: TargetOutput[] = [];
  const undelivered: Undelivered[] = [];
  const idsByTarget = new Map(
    [...teams].map(([id, { selection }]) => [id, new Set(resourcesIn(selection).map(describe))]),
  );

  function withoutWeakening({ output, targets }: TargetOutput): Output {
    if (!("claims" in output)) return output;
    const weakening = routes.weakeningIn(output);
    const keys = weakening.map(({ key }) => key.join("."));
    const why = `from a personal file, that would outrank a stricter rule in ${output.path}`;
    if (keys.length > 0) undelivered.push({ targets, resources: output.from, keys, why });
    return { ...output, claims: output.claims.filter((claim) => !weakening.includes(claim)) };
  }

  const hasOwnPlaces = ({ targets: [id = ""] }: TargetOutput) => teams.get(id)?.adapter.layout.personal?.places;
  const candidates = all.filter((each) => !(isOfLayout(each) && hasOwnPlaces(each)));
  for (const unit of groupBy(candidates, unitOf).values()) {
    const [{ targets, source, output: first }] = unit;
    const [id = ""] = targets;
    const { adapter, hasRelay } = teams.get(id) as TeamTarget;
    const isRelay = first.surface === "relay";
    if (isRelay && hasRelay) continue;
    const resources = unique(unit.flatMap(({ output }) => output.from));
    const route = routes.of(unit.map(withoutWeakening), adapter);
    if (hasTeamNamesake(unit, route, idsByTarget.get(id) as Set<string>)) {
      // A team's agent with a blueprint of its own differs too, since that blueprint has the personal texts.
      if (resources.some(isPersonal)) undelivered.push({ targets, resources, teamFile: first.path, why: "" });
    } else if (route.kind === "closed") undelivered.push({ targets, resources, source, isRelay, why: route.why });
    else routed.push(...route.outputs.map((output) => ({ output, targets, source })));
  }
  return { routed, undelivered };
}

/** What one target lacks. It may read a resource from another target's personal file, though it has none of its own. */
export function undeliveredTo(
  { adapter, loadOf }: LayoutTarget,
  all: Undelivered[],
  routed: TargetOutput[],
): Undelivered[] {
  const read = routed.filter(
    ({ output, targets }) => !targets.includes(adapter.id) && output.surface !== "settings" && loadOf(output.path),
  );
  const arriving = new Set(read.flatMap(({ output }) => output.from.map(describe)));
  return all
    .filter(({ targets }) => targets.includes(adapter.id))
    .flatMap((each) => {
      const resources = each.resources.filter((resource) => !arriving.has(describe(resource)));
      return resources.length > 0 || each.resources.length === 0 ? { ...each, resources } : [];
    });
}
