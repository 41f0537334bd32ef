import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Diagnostic } from "@xcaf/core";
import { getOwn } from "@xcaf/core/internal";
import { driverOf } from "@xcaf/process/internal";
import { relayDataPath } from "@xcaf/relay/internal";
import type { WorkspaceOptions } from "@xcaf/workspace";
import {
  applyToCopy,
  compileApplied,
  diagnosticsOf,
  ifPresent,
  loadAdapter,
  openWorkspace,
  recordedOutputs,
  Stop,
  stopOnErrors,
} from "@xcaf/workspace/internal";
import { probeProblems } from "../diagnostics/problems.js";
import { Lab, type LabOptions } from "../lab/lab.js";
import { Stage } from "../lab/stage.js";
import { copyProject } from "../verify/copy.js";
import { disarm, isProse } from "../verify/disarm.js";
import { judgeResources, type Verified } from "../verify/report.js";
import { exercise, exerciseControl, startInFolders, startingFolders } from "../verify/session.js";

export interface VerifyOptions extends Omit<WorkspaceOptions, "fs" | "global">, LabOptions {
  target: string;
  /** Switch the copy to this blueprint. Left out, the outputs are taken as they are on disk. */
  blueprint?: string;
  /** Copy the project as it is, so that its own hooks, MCP servers and plugins run. */
  runHooks?: boolean;
}

export interface VerifyResult {
  /** Nothing is cut or missing. */
  ok: boolean;
  target: string;
  version?: string;
  blueprint?: string;
  resources: Verified[];
  diagnostics: Diagnostic[];
}

/** Runs the runtime on a copy of the compiled project, and says how often each resource was sent. */
export async function verify(options: VerifyOptions): Promise<VerifyResult> {
  const { runHooks = false } = options;
  try {
    const workspace = await openWorkspace(options);
    const { root, cwd, env } = workspace;
    const { id: target } = await loadAdapter(workspace, options.target);
    const { adapter, build, ledger, selection, isApplied, varFile, targets } = await compileApplied(
      workspace,
      target,
      options,
    );
    if (!isApplied && !options.blueprint) throw new Stop(probeProblems.NOT_APPLIED(undefined, target));

    return await Lab.with(await driverOf(adapter, cwd, options.bin), env, options, async (lab) => {
      const [stage, control] = [await Stage.open(lab), await Stage.open(lab)];
      const { site, scripted } = stage;
      const version = await lab.version();
      lab.progress("copying the project");
      const compiled = new Set([...build.files, ...build.sharedFiles, { path: "xcaf.sum" }].map(({ path }) => path));
      const isText = (path: string) =>
        isProse(path) || compiled.has(path) || getOwn(scripted.textSettings, path) !== undefined;
      const recorded = new Set(
        options.blueprint
          ? recordedOutputs(workspace.fs, root, root).flatMap(({ path, surface }) => (surface === "shared" ? [] : path))
          : [],
      );
      copyProject(root, site, (path) => (runHooks || isText(path)) && !recorded.has(path));
      if (options.blueprint) {
        rmSync(site.at("xcaf.sum"), { force: true });
        const switched = await applyToCopy({ ...options, targets, varFile, outputDir: site.project, force: true });
        stopOnErrors(switched.diagnostics);
      } else {
        const data = ifPresent(() => readFileSync(join(root, relayDataPath(target))));
        if (data) site.write({ [relayDataPath(target)]: data });
      }
      if (!runHooks) disarm(site, build, target, scripted);
      site.outputs = build.files.filter((file) => file.targets.includes(target));

      lab.progress("a session in an empty project, as a control");
      const baseline = await exerciseControl(control, selection.agents.length > 0);
      lab.progress("a session in the copy");
      const sent = await exercise(stage, selection, runHooks && selection.mcp.length > 0);
      const folders = startingFolders(ledger, adapter.layout);
      if (folders.size > 0) lab.progress("a session in each folder whose text is read only from there");
      const inFolders = await startInFolders(stage, folders);
      const resources = judgeResources({
        selection,
        ledger,
        sent,
        baseline,
        inFolders,
        loadsSkills: Boolean(scripted.calls.skill),
        runsCode: runHooks,
      });
      const ok = resources.every(({ status }) => status !== "cut" && status !== "missing");
      return { ok, target, version, blueprint: build.blueprint, resources, diagnostics: [] };
    });
  } catch (error) {
    return { ok: false, target: options.target, resources: [], diagnostics: diagnosticsOf(error) };
  }
}
