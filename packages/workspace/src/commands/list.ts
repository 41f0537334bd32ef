import type { Diagnostic } from "@xcaf/core";
import { hasErrors, inventory } from "@xcaf/core/internal";
import { diagnosticsOf } from "../diagnostics/problems.js";
import type { WorkspaceOptions } from "../disk/host.js";
import { askedTargets } from "../request/targets.js";
import { openWorkspace } from "../sources/open.js";

export interface ListOptions extends WorkspaceOptions {
  /** Only what this blueprint selects, with all that it inherits and depends on. */
  blueprint?: string;
  /** Whose overrides and variables apply. Left out, the first that the sources list. */
  target?: string;
  varFile?: string;
}

export interface ListResult {
  ok: boolean;
  target?: string;
  /** In name order. */
  resources: {
    kind: string;
    name: string;
    description?: string;
    /** The manifest, then any override of it for the target. */
    sources: string[];
    /** The pack that it comes from. */
    pack?: string;
    /** It is written in `xcaf.local/`, in whole or in part. */
    personal?: true;
    /** For a blueprint: how many resources it selects, and the estimated tokens of its always-on text. */
    size?: { resources: number; tokens: number };
  }[];
  diagnostics: Diagnostic[];
}

export async function list(options: ListOptions = {}): Promise<ListResult> {
  try {
    const workspace = await openWorkspace(options);
    const { blueprint } = options;
    const [target] = askedTargets(workspace, options.target ? [options.target] : [], blueprint);
    const { listed, diagnostics } = inventory(workspace.project, {
      target,
      blueprint,
      targetNames: workspace.catalog.names,
    });
    return {
      ok: !hasErrors(diagnostics),
      target,
      resources: listed,
      diagnostics: [...workspace.diagnostics, ...diagnostics],
    };
  } catch (error) {
    return { ok: false, resources: [], diagnostics: diagnosticsOf(error) };
  }
}
