import { basename } from "node:path";
import { compile } from "@xcaf/core";
import { hasErrors, labelOf, valueOfClaims, withSecretsByReference } from "@xcaf/core/internal";
import { loadAdapter, loadAdapters } from "../build/adapters.js";
import { placeSecrets } from "../build/secrets.js";
import { type ChangeOptions, type ChangeResult, runChange } from "../commit/change.js";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { makePlan } from "../plan/plan.js";

export interface ExportOptions extends Omit<ChangeOptions, "global"> {
  outputDir: string;
  /** Left out, the first whose adapter has a plugin format. */
  target?: string;
  blueprint?: string;
  varFile?: string;
}

/** Writes the project as a runtime's plugin. A later export updates it, under the same rules as an apply. */
export async function exportPlugin(options: ExportOptions): Promise<ChangeResult> {
  const { summary } = await runChange(options, async (workspace, snapshot) => {
    const { records, disk, now, outputRoot } = snapshot;
    const { project, catalog, root } = workspace;
    if (outputRoot === root)
      throw new Stop(workspaceProblems.PATH_BLOCKED(undefined, options.outputDir, "it is the project's own folder"));
    const adapter = options.target
      ? await loadAdapter(workspace, options.target)
      : (await loadAdapters(workspace, [...catalog.names.values()])).find(({ plugin }) => plugin);
    if (!adapter?.plugin)
      throw new Stop(workspaceProblems.EXPORT_UNSUPPORTED(undefined, adapter ? labelOf(adapter) : "any target"));
    // A plugin is made to be handed on, so it gets no secret.
    const built = compile(withSecretsByReference(project), {
      adapters: [adapter],
      targetNames: catalog.names,
      blueprint: options.blueprint,
      switching: "files",
    });
    if (hasErrors(built.diagnostics)) return { diagnostics: built.diagnostics };

    const { name = basename(root), description, author, homepage, repository, license } = project.manifest;
    const values = Object.fromEntries(built.sharedFiles.map(({ path, claims }) => [path, valueOfClaims(claims)]));
    const { files, leftOut } = adapter.plugin({
      project: { name, description, author, homepage, repository, license },
      files: built.files,
      values,
    });
    const outputs = files.map((file) => ({ sources: [], ...file, surface: "other" as const, targets: [adapter.id] }));
    const build = { ...built, files: outputs, sharedFiles: [], ledgers: [] };
    const { errors } = placeSecrets(workspace, snapshot, build, build);
    if (errors.length > 0) return { diagnostics: errors };
    const applied = [{ adapter, how: {}, inSum: false }];
    const plan = makePlan(
      {
        build,
        applied,
        removed: [],
        setsBaseline: false,
        otherRecords: [],
        force: options.force ?? false,
        cleaning: false,
        now,
      },
      records,
      disk,
    );
    const notes = leftOut.length > 0 ? [workspaceProblems.NOT_IN_PLUGIN(undefined, leftOut)] : [];
    return { plan, diagnostics: [...built.diagnostics, ...notes, ...plan.diagnostics] };
  });
  return summary;
}
