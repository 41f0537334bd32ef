import { type ExportOptions, exportPlugin } from "@xcaf/workspace";
import { type ChangeFlags, changesAsJson, reportChanges, tally } from "../reports/changes.js";
import { type Output, workspaceOptions } from "../terminal/output.js";

export interface Flags extends Omit<ChangeFlags, "target"> {
  output: string;
  target?: string;
  format?: ExportOptions["format"];
  blueprint?: string;
  varFile?: string;
}

export async function run({ target, ...flags }: Flags, output: Output): Promise<boolean> {
  const { output: outputDir, format, blueprint, varFile, force, dryRun } = flags;
  const result = await exportPlugin({
    ...workspaceOptions(flags),
    outputDir,
    target,
    format,
    blueprint,
    varFile,
    force,
    dryRun,
  });
  const { ok, files, changes, backup, diagnostics } = result;
  if (flags.json) output.json({ ok, files, changes: changesAsJson(changes, dryRun), backup, diagnostics });
  else if (reportChanges(result, flags, output, false)) {
    output.line(`Exported a plugin to ${outputDir}: ${tally(changes) || "it was already up to date"}.`, "green");
  }
  return ok;
}
