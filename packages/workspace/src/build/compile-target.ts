import type { Adapter, Build } from "@xcaf/core";
import type { TargetBuild } from "@xcaf/core/internal";
import { Stop, stopOnErrors, workspaceProblems } from "../diagnostics/problems.js";
import { lastApply } from "../records/history.js";
import { readProjectRecords } from "../records/read.js";
import { isBlueprintGone, resolveRequest } from "../request/request.js";
import { type OpenOptions, openWorkspace, type Workspace } from "../sources/open.js";
import { knownBlueprint } from "../sources/personal.js";
import { compileOnce } from "./compile-request.js";

export interface CompiledTarget extends TargetBuild {
  adapter: Adapter;
  /** The outputs of all the targets that it was compiled with, and only its own diagnostics. */
  build: Build;
  isApplied: boolean;
  varFile?: string;
  /** The ids of all the targets that it was compiled with. */
  targets: string[];
}

/**
 * One target's build as it was last applied here or, with `blueprint`, as it would be after that switch. With
 * `orBaseline`, the baseline stands in for an applied blueprint that has been deleted.
 */
export async function compileApplied(
  opened: Workspace,
  target: string,
  options: OpenOptions & { blueprint?: string; orBaseline?: boolean; isForSession?: boolean },
): Promise<CompiledTarget> {
  const records = readProjectRecords(opened);
  const recorded = lastApply(records, [target]);
  const last = { ...recorded, blueprint: knownBlueprint(opened, recorded.blueprint) };
  const { varFile = last.varFile } = options;
  const workspace = varFile === options.varFile ? opened : await openWorkspace({ ...options, varFile });
  const { blueprint, switching } = options.blueprint ? { blueprint: options.blueprint, switching: undefined } : last;
  const isGone = !options.blueprint && blueprint && isBlueprintGone(workspace.project, blueprint);
  if (isGone && !options.orBaseline) {
    const gone = workspaceProblems.BLUEPRINT_GONE(undefined, blueprint);
    throw new Stop({ ...gone, severity: "error", remedy: "Name another with --blueprint." });
  }

  const flags = { targets: [target], blueprint: isGone ? undefined : blueprint, switching, varFile };
  const request = resolveRequest(workspace, records, flags);
  const { build, targets, adapters } = await compileOnce(workspace, { ...request, isForSession: options.isForSession });
  const diagnostics = build.diagnostics.filter((found) => !found.target || found.target === target);
  stopOnErrors(diagnostics);
  return {
    ...(targets.get(target) as TargetBuild),
    adapter: adapters.find(({ id }) => id === target) as Adapter,
    build: { ...build, diagnostics },
    isApplied: request.kept.includes(target),
    varFile,
    targets: request.compiled,
  };
}
