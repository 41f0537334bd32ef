import { join } from "node:path";
import type { Diagnostic, LeftAlone } from "@xcaf/core";
import { planApply } from "../build/plan-apply.js";
import { Transaction } from "../commit/transaction.js";
import { diagnosticsOf, Stop, stopOnErrors, workspaceProblems } from "../diagnostics/problems.js";
import { hostOf } from "../disk/host.js";
import type { ImportChoices } from "../import/context.js";
import { planImport } from "../import/plan.js";
import { adoptionIn } from "../plan/adoption.js";
import type { Change } from "../plan/types.js";
import { lastApply } from "../records/history.js";
import { openAnywhere } from "../sources/open.js";

export interface ImportOptions extends ImportChoices {
  dryRun?: boolean;
  /** Asked before any source is written. */
  confirm?(changes: Change[]): Promise<boolean>;
}

export interface ImportResult {
  /** False if it failed, or if an edit to a generated file could not be brought back. */
  ok: boolean;
  written: boolean;
  declined: boolean;
  /** The project's targets, afterwards. */
  targets: string[];
  resources: { kind: string; name: string; targets: string[]; from: string[]; source: string }[];
  /** Generated files whose edits are now in their sources. */
  updated: string[];
  /** Files that are copied as they are, since no resource could stand for them. */
  passedThrough: (LeftAlone & { source: string })[];
  /** Every other file of a runtime's that was found. After a `#`, a part of a file. */
  leftAlone: LeftAlone[];
  /** To the sources. No file of a runtime's is ever changed. */
  changes: Change[];
  /** The applied blueprint, unless that is the baseline. */
  blueprint?: string;
  /** The outputs that applying it again would change. */
  pending: string[];
  diagnostics: Diagnostic[];
}

/** These errors are about files on disk, which the user settles at the next apply. They do not stop an import. */
const IN_THE_WAY = ["FILE_FOREIGN", "FILE_EDITED", "SHARED_FILE_INVALID"];

/** Turns the runtimes' own files into sources, and brings edits of generated files back to theirs. */
export async function importProject(options: ImportOptions = {}): Promise<ImportResult> {
  const lists = { targets: [], resources: [], updated: [], passedThrough: [], leftAlone: [], changes: [], pending: [] };
  const result: ImportResult = { ok: false, written: false, declined: false, ...lists, diagnostics: [] };
  try {
    const { fs, cwd } = hostOf(options);
    // A repository that lies inside another project is not part of it.
    const config = options.config ?? (fs.statSync(join(cwd, ".git"), { throwIfNoEntry: false }) && cwd);
    const workspace = await openAnywhere({ ...options, config });
    const { changes, reopen, unresolved, ...report } = await planImport(workspace, { ...options, config });
    Object.assign(result, report, { changes: changes.list() });
    if (report.targets.length === 0) throw new Stop(workspaceProblems.NOTHING_TO_IMPORT(undefined, workspace.root));
    if (result.changes.length === 0) return { ...result, ok: unresolved.length === 0 };

    const after = await reopen();
    // A whole apply is planned, to check the new sources. Only its record of adopted files is committed.
    const transaction = new Transaction(after, after.root, async (snapshot) => {
      const { blueprint: last, switching } = lastApply(snapshot.records, report.targets);
      const blueprint = last && after.project.blueprints.has(last) ? last : undefined;
      const whole = await planApply(after, snapshot, { targets: report.targets, blueprint, switching });
      return { blueprint, whole, plan: whole.plan && adoptionIn(whole.plan, snapshot.records), diagnostics: [] };
    });
    const { blueprint, whole } = (await transaction.preview()).result;
    const { plan, diagnostics } = whole;
    result.blueprint = blueprint;
    stopOnErrors(diagnostics.filter(({ code }) => !IN_THE_WAY.includes(code)));
    result.pending = plan?.steps.map(({ path }) => path) ?? [];
    result.declined = !options.dryRun && (await options.confirm?.(result.changes)) === false;
    if (!options.dryRun && !result.declined) {
      changes.commit();
      result.written = true;
      // Now that the sources hold these files' text, the next apply may change or remove them.
      await transaction.run({ backUpAll: false });
    }
    return { ...result, ok: unresolved.length === 0 };
  } catch (error) {
    return { ...result, diagnostics: diagnosticsOf(error) };
  }
}
