import { join } from "node:path";
import { type Adapter, compile, type Switching } from "@xcaf/core";
import { hasErrors, own, unique, uniqueBy } from "@xcaf/core/internal";
import type { Planned, Reading } from "../commit/transaction.js";
import { entangledWith } from "../plan/entangled.js";
import { hiddenFiles } from "../plan/hidden.js";
import { makePlan, type Plan } from "../plan/plan.js";
import { type SwitchReport, switchReport } from "../plan/switch-report.js";
import { Stop, workspaceProblems } from "../problems.js";
import { savedBoundary } from "../records/boundary.js";
import type { Ownership } from "../records/formats.js";
import { localStates, type Records } from "../records/read.js";
import { writtenByXcaffold } from "../records/xcaffold.js";
import type { Workspace } from "../sources/open.js";
import { listedTargets, loadAdapters, namedTargets } from "./targets.js";

export interface BuildOptions {
  blueprint?: string;
  /** Left out, the blueprint's targets, or else the project's. */
  targets?: string[];
  switching?: Switching;
  /** From the project's root. */
  varFile?: string;
}

export interface TargetSummary {
  id: string;
  label: string;
  /** The target's own folder, absolute. */
  folder: string;
  fileCount: number;
  /** It was not asked for, but shares files with a target that was. */
  joined: boolean;
  /** `new` the first time that it is installed. */
  relay?: "new" | "installed";
  /** It had been applied before. */
  wasApplied: boolean;
  /** When each change takes effect in a session that is already running. */
  report: SwitchReport;
}

export interface Prepared extends Planned {
  blueprint?: string;
  switching: Switching;
  targets: TargetSummary[];
}

/** The targets that have outputs here, by any record. */
export const appliedTargets = (records: Records): string[] =>
  unique([...localStates(records), records.sum].flatMap((record) => Object.keys(record?.targets ?? {}))).sort();

function summarize(
  { id, label = id, layout, relay }: Adapter,
  plan: Plan,
  outputRoot: string,
): Omit<TargetSummary, "joined" | "wasApplied" | "report"> {
  const { files, sharedFiles } = plan.next;
  const owners = [
    ...Object.values(files),
    ...Object.values(sharedFiles).map(({ claims }) => ({ targets: claims.flatMap(({ targets }) => targets) })),
  ];
  const isNew = plan.steps.some(({ action, path }) => action === "create" && path === relay?.script);
  return {
    id,
    label,
    folder: join(outputRoot, layout.folder),
    fileCount: owners.filter(({ targets }) => targets.includes(id)).length,
    relay: relay && own(files, relay.script) ? (isNew ? "new" : "installed") : undefined,
  };
}

const approvalsFor = ({ steps }: Plan) =>
  uniqueBy(
    steps.flatMap(({ path, needs = [] }) => needs.map((need) => ({ path, need }))),
    ({ need }) => need,
  ).map(({ path, need }) => workspaceProblems.APPROVAL_NEEDED({ file: path }, need));

/** Compiles the project and plans the way from the disk to that build. */
export async function prepare(
  workspace: Workspace,
  reading: Reading,
  options: BuildOptions & { force?: boolean; inherited?: Ownership[] },
): Promise<Prepared> {
  const { project, catalog, scope } = workspace;
  if (scope === "global" && options.blueprint)
    throw new Stop(workspaceProblems.GLOBAL_CONFLICT(undefined, "--blueprint"));
  const { records, disk, outputRoot } = reading;
  const byDefault = project.manifest["default-blueprint"];
  const blueprint = options.blueprint ?? byDefault;
  const switching = options.switching === project.manifest.switching ? undefined : options.switching;
  const isBaseline =
    blueprint === byDefault &&
    (switching === undefined || (switching === "relay" && !project.manifest.switching && project.blueprints.size > 0));

  const named = namedTargets(workspace, options.targets);
  const listed = listedTargets(workspace, blueprint);
  const inSources = unique([...listedTargets(workspace), ...listed]);
  const asked = named.length > 0 ? named : listed;
  const applied = appliedTargets(records);
  const lastApplied = (id: string) =>
    localStates(records)
      .map(({ targets }) => own(targets, id))
      .find(Boolean);
  // A plain apply returns to the baseline, so it takes back what was written for a target that is no longer listed.
  const removed =
    isBaseline && named.length === 0 ? applied.filter((id) => !listed.includes(id) && !lastApplied(id)?.unlisted) : [];
  const staying = applied.filter((id) => !removed.includes(id) && catalog.names.has(id));

  const diagnostics = [...workspace.diagnostics];
  const adapters = await loadAdapters(workspace, [...asked, ...inSources, ...staying]);
  const build = compile(project, { adapters, targetNames: catalog.names, blueprint, switching, scope });
  const outcome = { blueprint, switching: build.switching, targets: [], diagnostics };

  if (build.ledgers.length === 0 || asked.length === 0) {
    const all = [...diagnostics, ...build.diagnostics];
    return {
      ...outcome,
      diagnostics: hasErrors(all)
        ? all
        : [...all, workspaceProblems.NO_TARGETS(project.manifest.origin?.at(["targets"]), scope)],
    };
  }

  const ownership = [...localStates(records), ...(records.sum ? [records.sum] : [])];
  const isUnfinished = (id: string) =>
    records.journal?.pending.some(
      ({ targets }) =>
        own(targets, id)?.at !== own(records.state.targets, id)?.at ||
        own(targets, id)?.blueprint !== own(records.state.targets, id)?.blueprint,
    );
  const starting = unique([...asked, ...staying.filter(isUnfinished)]);
  const involved = [...starting, ...entangledWith(starting, staying, adapters, { build, records: ownership, disk })];
  diagnostics.push(...build.diagnostics.filter(({ target }) => !target || involved.includes(target)));
  if (hasErrors(diagnostics)) return outcome;

  const members = adapters.filter(({ id }) => involved.includes(id));
  const baselineTargets = listedTargets(workspace, byDefault);
  const request = {
    build,
    applied: members.map((adapter) => ({
      adapter,
      inBaseline: baselineTargets.length === 0 || baselineTargets.includes(adapter.id),
      how: {
        blueprint: blueprint === byDefault ? undefined : blueprint,
        switching: isBaseline ? undefined : switching,
        varFile: options.varFile,
        unlisted: inSources.includes(adapter.id) ? undefined : (true as const),
      },
    })),
    removed,
    setsBaseline: isBaseline && !options.inherited,
    legacy: writtenByXcaffold(
      workspace,
      outputRoot,
      members.filter(({ id }) => !own(records.state.targets, id)),
    ).concat(options.inherited ?? []),
    force: options.force ?? false,
    cleaning: false,
    now: reading.now,
  };
  const plan = makePlan(request, records, disk);
  const targets = members.map((adapter) => ({
    ...summarize(adapter, plan, outputRoot),
    joined: !asked.includes(adapter.id),
    wasApplied: applied.includes(adapter.id),
    report: switchReport(adapter, savedBoundary(workspace, adapter.id) ?? adapter.boundary, {
      build,
      plan,
      records,
      disk,
    }),
  }));
  return {
    ...outcome,
    plan,
    targets,
    diagnostics: [
      ...diagnostics,
      ...approvalsFor(plan),
      ...members.flatMap((adapter) => hiddenFiles(adapter, plan, disk)),
      ...plan.diagnostics,
    ],
  };
}

/** Plans to take back everything that was written for `targets`. */
export function planRemoval(targets: string[], { records, disk, now }: Reading, force: boolean): Plan {
  const build = { switching: "files" as const, files: [], sharedFiles: [], ledgers: [], diagnostics: [] };
  return makePlan(
    { build, applied: [], removed: targets, setsBaseline: true, legacy: [], force, cleaning: true, now },
    records,
    disk,
  );
}
