import { getOwn, unique } from "@xcaf/core/internal";
import type { Snapshot } from "../commit/transaction.js";
import { ifPresent } from "../disk/host.js";
import { planInFolders } from "../plan/home-plan.js";
import type { Plan, PlanRequest } from "../plan/plan.js";
import type { BuildOptions, Request } from "../request/request.js";
import type { Workspace } from "../sources/open.js";
import { recognizeOutputs } from "./recognize.js";

const isEmptyButForSources = ({ fs }: Workspace, { outputRoot }: Snapshot) =>
  (ifPresent(() => fs.readdirSync(outputRoot)) ?? []).every((name) => /^(xcaf|\.git|\.gitignore|.*\.xcaf)$/.test(name));

/**
 * Plans by the records, and again if there are outputs that they lack. Looking for those compiles every blueprint, so a
 * switch does it only if something is not as the records say.
 */
export async function planWithRecognition(
  planRequest: PlanRequest,
  request: Request,
  workspace: Workspace,
  snapshot: Snapshot,
  options: BuildOptions & { isThrowaway?: boolean; isDraft?: boolean },
): Promise<Plan> {
  const { records } = snapshot;
  const plan = planInFolders(planRequest, snapshot);
  const { unexplained, drift } = plan;
  const isStateless = planRequest.applied.some(({ adapter }) => !getOwn(records.state.targets, adapter.id));
  const hasDoubts = request.isBaseline || isStateless || unexplained.length + drift.length > 0;
  if (!hasDoubts || options.isThrowaway || options.isDraft || isEmptyButForSources(workspace, snapshot)) return plan;

  const { blueprint, switching, varFile, asked } = request;
  const flags = { blueprint, switching, varFile, targets: asked };
  const found = await recognizeOutputs(workspace, snapshot, {
    wanted: planRequest.build,
    flags,
    plan,
    isStateless,
  });
  if (found.length === 0) return plan;
  // A blueprint may have a target of its own, whose outputs a plain apply takes back.
  const strayTargets = found
    .flatMap(({ files }) => Object.values(files).flatMap(({ targets }) => targets))
    .filter((id) => !request.compiled.includes(id));
  const removed = unique([
    ...planRequest.removed,
    ...(request.isBaseline && !options.targets?.length ? strayTargets : []),
  ]);
  return planInFolders(
    { ...planRequest, removed, recognized: [...(planRequest.recognized ?? []), ...found] },
    snapshot,
  );
}
