// Plans applies without committing them, to find what stands in their way in this checkout.
import type { Diagnostic } from "@xcaf/core";
import { hasErrors, once } from "@xcaf/core/internal";
import { outputRootOf, type Snapshot, Transaction } from "../commit/transaction.js";
import { diagnosticsOf } from "../diagnostics/problems.js";
import { withRealPaths } from "../home/mounts.js";
import { type BuildOptions, resolveRequest } from "../request/request.js";
import type { Workspace } from "../sources/open.js";
import { isAboutOneRun } from "../warnings/seen.js";
import { compileOnce } from "./compile-request.js";
import { snapshotNarrower } from "./narrowed-snapshot.js";
import { planApply } from "./plan-apply.js";

type Blueprints = (string | undefined)[];

const idOf = ({ code, file, message }: Diagnostic) => `${code} ${file} ${message}`;

/** The remedies are worded for `apply`, and an error that the baseline lacks has to say which apply it stops. */
function forValidate(diagnostic: Diagnostic, blueprint: string | undefined): Diagnostic {
  if (diagnostic.severity !== "error") return diagnostic;
  const remedy = diagnostic.remedy.replace("run again with", "apply with");
  return { ...diagnostic, remedy: blueprint ? `It stops \`xcaf apply --blueprint ${blueprint}\`. ${remedy}` : remedy };
}

async function planEach(workspace: Workspace, snapshot: Snapshot, blueprints: Blueprints, flags: BuildOptions) {
  const found = new Map<string, Diagnostic>();
  const { targets, switching, varFile } = flags;
  const plan = async (blueprint: string | undefined, isDraft: boolean, against = snapshot) =>
    (await planApply(workspace, against, { targets, switching, varFile, blueprint, isDraft })).diagnostics;
  const isNew = (diagnostic: Diagnostic) => !isAboutOneRun(diagnostic) && !found.has(idOf(diagnostic));
  const narrower = once(() => snapshotNarrower(snapshot));

  /** It goes by the whole checkout only if the blueprint's own part of it shows something new. */
  async function planDraft(blueprint: string | undefined): Promise<Diagnostic[]> {
    const request = resolveRequest(workspace, snapshot.records, { ...flags, blueprint });
    // Whether another target has to switch too depends on all of its files.
    if (request.isBaseline || request.kept.some((id) => !request.asked.includes(id))) return plan(blueprint, true);
    const { build } = await compileOnce(workspace, request);
    const diagnostics = await plan(blueprint, true, narrower()(build));
    const ofBuild = new Set(build.diagnostics);
    return diagnostics.some((each) => !ofBuild.has(each) && isNew(each)) ? plan(blueprint, true) : diagnostics;
  }

  for (const [index, blueprint] of blueprints.entries()) {
    // A full plan looks for the outputs of every other blueprint. After the first, only a new error is worth that.
    const draft = index > 0 ? await planDraft(blueprint) : undefined;
    const diagnostics = draft && !hasErrors(draft.filter(isNew)) ? draft : await plan(blueprint, false);
    for (const diagnostic of diagnostics.filter(isNew)) found.set(idOf(diagnostic), forValidate(diagnostic, blueprint));
  }
  return withRealPaths([...found.values()], snapshot.folders);
}

/** The errors and lasting warnings that an apply of each of `blueprints` would give. `undefined` is the baseline. */
export async function rehearseApplies(
  workspace: Workspace,
  blueprints: Blueprints,
  flags: BuildOptions,
): Promise<Diagnostic[]> {
  // The user level has no switch, so its blueprints are only for projects to extend.
  const applicable = workspace.scope === "global" ? blueprints.slice(0, 1) : blueprints;
  if (applicable.length === 0) return [];
  try {
    const transaction = new Transaction(workspace, outputRootOf(workspace, undefined), (snapshot) =>
      planEach(workspace, snapshot, applicable, flags),
    );
    return (await transaction.preview()).result;
  } catch (error) {
    return diagnosticsOf(error);
  }
}
