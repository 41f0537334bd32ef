import type { Adapter, Diagnostic } from "@xcaf/core";
import { labelOf, unique } from "@xcaf/core/internal";
import { driverOf } from "@xcaf/process/internal";
import type { WorkspaceOptions } from "@xcaf/workspace";
import {
  askedTargets,
  diagnosticsOf,
  loadAdapters,
  openAnywhere,
  Stop,
  savedBoundary,
  type Workspace,
} from "@xcaf/workspace/internal";
import { type Entry, entriesOf } from "../boundary/record.js";
import { Lab, type LabOptions } from "../lab/lab.js";

export interface BoundaryOptions extends Omit<WorkspaceOptions, "fs" | "global">, Pick<LabOptions, "bin" | "signal"> {
  /** Left out, the project's or, outside one, all that are known. */
  targets?: string[];
}

export interface TargetBoundary {
  target: string;
  label: string;
  /** `saved` is what `probe --save` kept for this project. */
  source: "adapter" | "saved";
  entries: Entry[];
  /** The versions that its measurements were made on. */
  measuredOn: string[];
  /** Left out if the runtime was not found. */
  installed?: string;
}

export interface BoundaryResult {
  ok: boolean;
  targets: TargetBoundary[];
  diagnostics: Diagnostic[];
}

async function installedVersion(adapter: Adapter, { cwd, env }: Workspace, options: BoundaryOptions) {
  try {
    const driver = await driverOf(adapter, cwd, options.bin);
    return await Lab.with(driver, env, { signal: options.signal, timeoutSeconds: 20 }, (lab) => lab.version());
  } catch (error) {
    if (error instanceof Stop && !options.signal?.aborted) return undefined;
    throw error;
  }
}

/** Each target's recorded boundary with its evidence, and the version that is installed. */
export async function boundary(options: BoundaryOptions = {}): Promise<BoundaryResult> {
  try {
    const workspace = await openAnywhere({ ...options, withoutPacks: true });
    const asked = askedTargets(workspace, options.targets);
    const ids = asked.length > 0 ? asked : [...workspace.catalog.names.values()];
    const targets: TargetBoundary[] = [];
    for (const adapter of await loadAdapters(workspace, ids)) {
      const saved = savedBoundary(workspace, adapter.id);
      const entries = entriesOf(saved ?? adapter.boundary);
      const measuredOn = unique(entries.flatMap(({ version }) => version ?? []));
      const installed = measuredOn.length > 0 ? await installedVersion(adapter, workspace, options) : undefined;
      targets.push({
        target: adapter.id,
        label: labelOf(adapter),
        source: saved ? "saved" : "adapter",
        entries,
        measuredOn,
        installed,
      });
    }
    return { ok: true, targets, diagnostics: [] };
  } catch (error) {
    return { ok: false, targets: [], diagnostics: diagnosticsOf(error) };
  }
}
