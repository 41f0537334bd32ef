// The part of `use` that depends on the sources and the outputs, and so can be cached.
import { hasSubagents, labelOf, sortBy } from "@xcaf/core/internal";
import { messageChars } from "@xcaf/relay/internal";
import { type CompiledTarget, compileApplied } from "../build/compile-target.js";
import { Stop, stopOnErrors } from "../diagnostics/problems.js";
import { scopeProblems } from "../diagnostics/scopes.js";
import { readDisk } from "../disk/disk.js";
import { additionsOf, namesOfAdditions } from "../overlay/difference.js";
import type { AppliedRuntime, BlueprintCheck, PreparedChoices } from "../sessions/choosing.js";
import { sessionRuntimeOf } from "../sessions/current.js";
import { refreshRelay, whyNoScopes } from "../sessions/refresh.js";
import type { OpenOptions, Workspace } from "../sources/open.js";
import { acceptedIn } from "../warnings/reported.js";

const WARNINGS_OF_A_CHOICE = ["RELAY_UNVERIFIED", "POLICY_VIOLATED"];

async function checkBlueprint(
  workspace: Workspace,
  applied: CompiledTarget,
  options: OpenOptions & { blueprint: string },
): Promise<BlueprintCheck> {
  const { id } = applied.adapter;
  const wanted = await compileApplied(workspace, id, { ...options, isForSession: true });
  const additions = additionsOf(wanted, applied, readDisk(workspace.fs, workspace.root));
  const others = namesOfAdditions(additions, wanted, applied.selection);
  const inFiles = new Set(applied.ledger.texts.flatMap((text) => (text.files.length > 0 ? text.id : [])));
  return {
    errors: [],
    needsStart: others.length > 0 ? scopeProblems.NEEDS_START(undefined, options.blueprint, id, others) : undefined,
    chars: messageChars(wanted.ledger.texts.filter((text) => !inFiles.has(text.id))),
    warnings: wanted.build.diagnostics.filter(({ code }) => WARNINGS_OF_A_CHOICE.includes(code)),
  };
}

/** A blueprint's errors for one target do not stop a session of another. */
function asFailedCheck(error: unknown): BlueprintCheck {
  if (error instanceof Stop) return { errors: error.diagnostics, chars: 0, warnings: [] };
  throw error;
}

/** Brings the relay's files up to date, and checks `blueprint` for each applied target. */
export async function prepareChoices(
  workspace: Workspace,
  options: OpenOptions,
  blueprint: string | undefined,
): Promise<PreparedChoices> {
  stopOnErrors(workspace.project.diagnostics);
  const applied: AppliedRuntime[] = [];
  for (const compiled of await refreshRelay(workspace, options)) {
    const fault = whyNoScopes(compiled, workspace);
    const check =
      blueprint && !fault
        ? await checkBlueprint(workspace, compiled, { ...options, blueprint }).catch(asFailedCheck)
        : undefined;
    const { adapter } = compiled;
    const noSubagents = hasSubagents(adapter.boundary)
      ? undefined
      : scopeProblems.NO_SUBAGENTS(undefined, labelOf(adapter), "--subagents changes nothing there");
    applied.push({ runtime: sessionRuntimeOf(adapter), fault, check, noSubagents });
  }
  const blueprints = sortBy(workspace.project.blueprints.values(), ({ name }) => name);
  return {
    root: workspace.root,
    applied,
    blueprints: blueprints.map(({ name, description }) => ({ name, description })),
    accepted: acceptedIn(workspace),
  };
}
