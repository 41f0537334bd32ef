// Plans applies without committing them, to find what stands in their way in this checkout.
import type { Diagnostic } from "@xcaf/core";
import { outputRootOf, type Snapshot, Transaction } from "../commit/transaction.js";
import { diagnosticsOf } from "../diagnostics/problems.js";
import { withRealPaths } from "../home/mounts.js";
import type { BuildOptions } from "../request/request.js";
import type { Workspace } from "../sources/open.js";
import { isAboutOneRun } from "../warnings/seen.js";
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
  const plan = async (blueprint: string | undefined, isDraft: boolean) =>
    (await planApply(workspace, snapshot, { targets, switching, varFile, blueprint, isDraft })).diagnostics;
  const isNewError = (diagnostic: Diagnostic) => diagnostic.severity === "error" && !found.has(idOf(diagnostic));

  for (const [index, blueprint] of blueprints.entries()) {
    // A full plan looks for the outputs of every other blueprint. After the first, only a new error is worth that.
    const draft = index > 0 ? await plan(blueprint, true) : undefined;
    const diagnostics = draft && !draft.some(isNewError) ? draft : await plan(blueprint, false);
    for (const diagnostic of diagnostics.filter((each) => !isAboutOneRun(each) && !found.has(idOf(each))))
      found.set(idOf(diagnostic), forValidate(diagnostic, blueprint));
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
