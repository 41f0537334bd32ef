import type { Adapter, Build, Switching } from "@xcaf/core";
import { getOwn, hasErrors, secretsOf, unique, withoutRepeats } from "@xcaf/core/internal";
import type { Planned, Snapshot } from "../commit/transaction.js";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { readDisk } from "../disk/disk.js";
import { withMovedOutputs } from "../home/moved-build.js";
import { newCopies, withHiddenText } from "../personal/hidden-text.js";
import { keepOutOfGit } from "../personal/plan.js";
import { listedOutputs, withoutOverwritten } from "../personal/records.js";
import { hiddenFiles } from "../plan/hidden.js";
import type { PlanRequest } from "../plan/plan.js";
import { targetsSharingFiles } from "../plan/sharing-targets.js";
import { savedBoundary } from "../records/boundary.js";
import type { Ownership } from "../records/formats.js";
import { appliedTargets, localStates } from "../records/history.js";
import { readSourceJournal } from "../records/source-journal.js";
import { writtenByXcaffold } from "../records/xcaffold.js";
import { type BuildOptions, type Request, resolveRequest } from "../request/request.js";
import type { Workspace } from "../sources/open.js";
import { withPackRemedies } from "../sources/pack-outputs.js";
import { withoutPersonal } from "../sources/personal.js";
import { withReferences } from "./all-builds.js";
import { type CompiledRequest, compileOnce } from "./compile-request.js";
import { withGitignore } from "./gitignore.js";
import { noticesFor } from "./notices.js";
import { checkGlobalBase } from "./other-base.js";
import { planWithRecognition } from "./plan-recognized.js";
import { onlyCopiesOfSecrets, type PlacedSecrets, placeSecrets } from "./secrets.js";
import { spawnHookClashes } from "./spawn-hooks.js";
import { hooksBelowTop } from "./subfolder-hooks.js";
import { summarize, type TargetSummary } from "./summary.js";
import { switchReport } from "./switch-report.js";

export interface PlannedApply extends Planned {
  blueprint?: string;
  switching: Switching;
  targets: TargetSummary[];
  /** The adapters of those targets. */
  adapters?: Adapter[];
  isBaseline?: boolean;
  compiled?: CompiledRequest;
}

export interface PlanApplyOptions extends BuildOptions {
  force?: boolean;
  /** For a new checkout: the records of the one that it came from. xcaf.sum is then left alone. */
  inherited?: Ownership[];
  /** The output folder is a copy that will be thrown away, and never committed. */
  isThrowaway?: boolean;
  /** For an import: records of the edits that the sources now hold. All that is in a shared file is then imported. */
  imported?: Ownership;
  /** Build the baseline for every applied target, with all of its text in files and no relay. */
  isStandalone?: boolean;
  endsDefaultChoice?: boolean;
  /** For a plan that is only checked: it goes by the records alone, and leaves the other blueprints' texts out. */
  isDraft?: boolean;
}

/** The targets that change: those that were asked for, and the applied ones that cannot be left behind. */
function changingTargets(
  request: Request,
  { build, adapters }: CompiledRequest,
  { records, disk }: Snapshot,
): Adapter[] {
  const starting = unique([...request.asked, ...request.interrupted]);
  const ownership = [...localStates(records), ...(records.sum ? [records.sum] : [])];
  const joining = targetsSharingFiles(starting, request.kept, adapters, { build, records: ownership, disk });
  return adapters.filter(({ id }) => starting.includes(id) || joining.includes(id));
}

/** What the state is to say of a target. It leaves out whatever a plain apply would choose. */
function asRecorded(adapter: Adapter, request: Request, { project }: Workspace): PlanRequest["applied"][number] {
  const { blueprint, switching, varFile, isBaseline, unlisted, inSum } = request;
  return {
    adapter,
    inSum: inSum.includes(adapter.id),
    how: {
      blueprint: blueprint === project.manifest["default-blueprint"] ? undefined : blueprint,
      switching: isBaseline ? undefined : switching,
      varFile,
      unlisted: unlisted.includes(adapter.id) || undefined,
    },
  };
}

function requestFor(workspace: Workspace, { records }: Snapshot, options: PlanApplyOptions): Request {
  if (workspace.scope === "global" && options.blueprint)
    throw new Stop(workspaceProblems.GLOBAL_CONFLICT(undefined, "--blueprint"));
  const request = resolveRequest(workspace, records, options);
  return options.isStandalone
    ? { ...request, switching: "files", asked: unique([...request.asked, ...request.kept]) }
    : request;
}

async function withSecretsPlaced(
  build: Build,
  request: Request,
  workspace: Workspace,
  snapshot: Snapshot,
  options: PlanApplyOptions,
): Promise<PlacedSecrets> {
  if (
    options.isThrowaway ||
    workspace.scope === "global" ||
    secretsOf(workspace.project).length === 0 ||
    hasErrors(build.diagnostics)
  )
    return { build, hashes: new Map(), errors: [], notices: [] };
  return placeSecrets(workspace, snapshot, build, (await compileOnce(withReferences(workspace), request)).build);
}

/** Outputs in another folder, or left behind by `eject`, may be handed on. A worktree or a copy is still this user's. */
const isForThisUser = ({ root }: Workspace, { outputRoot }: Snapshot, options: PlanApplyOptions) =>
  !options.isStandalone && (outputRoot === root || options.isThrowaway || options.inherited !== undefined);

/** Compiles the project, and plans the changes that bring the disk in line with that build. */
export async function planApply(opened: Workspace, found: Snapshot, options: PlanApplyOptions): Promise<PlannedApply> {
  const workspace = isForThisUser(opened, found, options) ? opened : withoutPersonal(opened);
  const snapshot = withoutOverwritten(found, workspace);
  const { project, scope } = workspace;
  const { records, disk, outputRoot, now } = snapshot;
  const unfinished = scope === "project" ? readSourceJournal(readDisk(workspace.fs, workspace.root)) : undefined;
  if (unfinished?.files.length)
    throw new Stop(workspaceProblems.SOURCES_UNFINISHED(undefined, unfinished.command === "init" ? "init" : "import"));
  const request = requestFor(workspace, snapshot, options);
  const compiled = withMovedOutputs(await compileOnce(workspace, request), snapshot.folders);
  const secrets = await withSecretsPlaced(compiled.build, request, workspace, snapshot, options);
  const build = withHiddenText(secrets.build, compiled.adapters, snapshot);
  const unplanned = { blueprint: request.blueprint, switching: build.switching, targets: [], compiled };
  if (build.ledgers.length === 0 || request.asked.length === 0) {
    const all = [...workspace.diagnostics, ...build.diagnostics];
    const noTargets = workspaceProblems.NO_TARGETS(project.manifest.origin?.at(["targets"]), scope);
    return { ...unplanned, diagnostics: hasErrors(all) ? all : [...all, noTargets] };
  }

  const changing = changingTargets(request, compiled, snapshot);
  const concernsChange = (target?: string) => !target || changing.some(({ id }) => id === target);
  const diagnostics = [
    ...workspace.diagnostics,
    ...[...build.diagnostics, ...secrets.errors].filter(({ target }) => concernsChange(target)),
  ];
  if (hasErrors(diagnostics)) return { ...unplanned, diagnostics };

  const newHere = changing.filter(({ id }) => !getOwn(records.state.targets, id));
  const planRequest: PlanRequest = {
    build,
    applied: changing.map((adapter) => ({
      ...asRecorded(adapter, request, workspace),
      blueprintTexts: options.isDraft ? undefined : compiled.targets.get(adapter.id)?.blueprintTexts,
    })),
    endsDefaultChoice: options.endsDefaultChoice,
    removed: request.removed,
    setsBaseline: request.isBaseline && !options.inherited,
    otherRecords: [...writtenByXcaffold(workspace, outputRoot, newHere), ...(options.inherited ?? [])],
    recognized: [...(options.imported ? [options.imported] : []), ...listedOutputs(build, snapshot, workspace)],
    adopts: options.imported ? "all" : request.isBaseline ? "if-complete" : undefined,
    secretHashes: secrets.hashes,
    force: options.force ?? false,
    cleaning: false,
    now,
  };
  const ofOutputs = await planWithRecognition(planRequest, request, workspace, snapshot, options);
  const plan = keepOutOfGit(ofOutputs, workspace, snapshot);
  plan.diagnostics.push(...changing.flatMap((adapter) => newCopies(plan, adapter)));
  plan.backUps = [...(plan.backUps ?? []), ...(onlyCopiesOfSecrets(plan, build, records) ?? [])];
  const targets = changing.map((adapter) => ({
    ...summarize(adapter, plan, snapshot),
    joined: !request.asked.includes(adapter.id),
    wasApplied: appliedTargets(records).includes(adapter.id),
    report: switchReport(adapter, savedBoundary(workspace, adapter.id) ?? adapter.boundary, compiled, plan, snapshot),
  }));
  const hidden = changing.flatMap((adapter) => hiddenFiles(adapter, plan, disk));
  const referenced = secrets.notices.flatMap(({ path, diagnostic }) =>
    plan.steps.some((step) => step.path === path) ? diagnostic : [],
  );
  const withIgnoreList = options.isDraft ? plan : await withGitignore(plan, changing, workspace, snapshot, options);
  return {
    ...unplanned,
    plan: withIgnoreList,
    targets,
    adapters: changing,
    isBaseline: request.isBaseline,
    diagnostics: [
      ...diagnostics,
      ...noticesFor(plan, workspace, disk),
      ...withoutRepeats(referenced),
      ...hidden,
      ...changing.flatMap((adapter) => spawnHookClashes(adapter, build, plan, disk)),
      ...changing.flatMap((adapter) => hooksBelowTop(adapter, build, workspace.fs, outputRoot)),
      ...(options.force || options.imported || !request.isBaseline ? [] : checkGlobalBase(workspace, snapshot, plan)),
      ...withPackRemedies(withIgnoreList.diagnostics, project, build),
    ],
  };
}
