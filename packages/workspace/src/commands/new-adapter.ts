import { dirname, join, resolve } from "node:path";
import type { Diagnostic } from "@xcaf/core";
import { diagnosticsOf, Stop, workspaceProblems } from "../diagnostics/problems.js";
import { hostOf, ifPresent, type WorkspaceOptions } from "../disk/host.js";
import { adapterTemplate } from "../starter/adapter.js";

export interface NewAdapterOptions extends Pick<WorkspaceOptions, "cwd" | "fs"> {
  id: string;
  /** From `cwd`. Left out, `xcaf-adapter-<id>`. */
  folder?: string;
  /** The range of @xcaf/adapter-kit that the package depends on. */
  kitVersion?: string;
}

export interface NewAdapterResult {
  ok: boolean;
  /** Absolute. */
  folder: string;
  files: string[];
  diagnostics: Diagnostic[];
}

/** Writes a package that builds, passes the conformance suite and works as a target. */
export function newAdapter(options: NewAdapterOptions): NewAdapterResult {
  const { id, kitVersion = "latest" } = options;
  const { fs, cwd } = hostOf(options);
  const folder = resolve(cwd, options.folder ?? `xcaf-adapter-${id}`);
  const files: string[] = [];
  try {
    if (!/^[a-z][a-z0-9-]*$/.test(id) || id === "kit")
      throw new Stop(workspaceProblems.ADAPTER_ID_INVALID(undefined, id));
    const existing = ifPresent(() => fs.statSync(folder));
    if (existing && (!existing.isDirectory() || fs.readdirSync(folder).length > 0)) {
      throw new Stop(workspaceProblems.FOLDER_NOT_EMPTY(undefined, folder));
    }
    for (const [path, content] of Object.entries(adapterTemplate(id, kitVersion))) {
      fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
      fs.writeFileSync(join(folder, path), content, { flag: "wx" });
      files.push(path);
    }
    return { ok: true, folder, files, diagnostics: [] };
  } catch (error) {
    return { ok: false, folder, files, diagnostics: diagnosticsOf(error) };
  }
}
