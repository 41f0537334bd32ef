import { basename } from "node:path";
import type { Diagnostic } from "@xcaf/core";
import { compileInDetail, hasErrors, labelOf, valueOfClaims, withSecretsByReference } from "@xcaf/core/internal";
import { loadAdapter, loadAdapters } from "../build/adapters.js";
import { placeSecrets } from "../build/secrets.js";
import { type ChangeOptions, type ChangeResult, runChange } from "../commit/change.js";
import { Stop, workspaceProblems } from "../diagnostics/problems.js";
import { makePlan } from "../plan/plan.js";
import { agentPluginsLayout } from "./agent-plugins.js";

export interface ExportOptions extends Omit<ChangeOptions, "global"> {
  outputDir: string;
  /** Left out, the first whose adapter has a plugin format. */
  target?: string;
  /** `agent-plugins` writes the target's skills and servers in that standard's format. Left out, it is `plugin`. */
  format?: "plugin" | "agent-plugins";
  blueprint?: string;
  varFile?: string;
}

/** What one runtime would lose says nothing of a package that is for any runtime. */
const holdsForAnyRuntime = ({ target, code }: Diagnostic) => !target || code === "POLICY_VIOLATED";

/** Writes the project as a plugin. A later export updates it, under the same rules as an apply. */
export async function exportPlugin(options: ExportOptions): Promise<ChangeResult> {
  const { summary } = await runChange({ ...options, withoutPersonal: true }, async (workspace, snapshot) => {
    const { records, disk, now, outputRoot } = snapshot;
    const { project, catalog, root } = workspace;
    if (outputRoot === root)
      throw new Stop(workspaceProblems.PATH_BLOCKED(undefined, options.outputDir, "it is the project's own folder"));
    const adapter = options.target
      ? await loadAdapter(workspace, options.target)
      : (await loadAdapters(workspace, [...catalog.names.values()])).find(({ plugin }) => plugin);
    const isStandard = options.format === "agent-plugins";
    if (!adapter || !(isStandard || adapter.plugin))
      throw new Stop(workspaceProblems.EXPORT_UNSUPPORTED(undefined, adapter ? labelOf(adapter) : "any target"));
    // A plugin is made to be handed on, so it gets no secret.
    const { build: built, targets } = compileInDetail(withSecretsByReference(project), {
      adapters: [adapter],
      targetNames: catalog.names,
      blueprint: options.blueprint,
      switching: "files",
    });
    const selection = targets.get(adapter.id)?.selection;
    if (!selection || hasErrors(built.diagnostics)) return { diagnostics: built.diagnostics };

    const { name = basename(root), description, author, homepage, repository, license } = project.manifest;
    const values = Object.fromEntries(built.sharedFiles.map(({ path, claims }) => [path, valueOfClaims(claims)]));
    const about = { name, description, author, homepage, repository, license };
    const { files, leftOut } =
      adapter.plugin && !isStandard
        ? adapter.plugin({ project: about, files: built.files, values })
        : agentPluginsLayout(about, selection, adapter);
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
    const found = isStandard ? built.diagnostics.filter(holdsForAnyRuntime) : built.diagnostics;
    return { plan, diagnostics: [...found, ...notes, ...plan.diagnostics] };
  });
  return summary;
}
