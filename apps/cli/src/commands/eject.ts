import { eject } from "@xcaf/workspace";
import { type ChangeFlags, changeOptions, changesAsJson, reportChanges, tally } from "../reports/changes.js";
import { type Output, workspaceOptions } from "../terminal/output.js";

export interface Flags extends ChangeFlags {
  varFile?: string;
}

export async function run(flags: Flags, output: Output): Promise<boolean> {
  const { dryRun, force, backup, confirm } = changeOptions(flags, output);
  const options = { dryRun, force, backup, confirm, varFile: flags.varFile, unregister: true };
  const result = await eject({ ...workspaceOptions(flags), ...options });
  const { ok, files, changes, sources, blueprints, diagnostics } = result;
  if (flags.json) {
    output.json({
      ok,
      files,
      changes: changesAsJson(changes, dryRun),
      sources,
      blueprints,
      backup: result.backup,
      diagnostics,
    });
  } else if (reportChanges(result, flags, output, confirm !== undefined)) {
    output.line(
      `Ejected: ${tally(changes) || "no output changed"}. The outputs are plain files now, with no relay and no records.`,
      "green",
    );
    output.line(`The sources can go: ${sources.join(", ")}`);
    if (blueprints.length > 0)
      output.line(
        `What only the other blueprints select (${blueprints.join(", ")}) is in no output, and would go with them.`,
        "yellow",
      );
  } else if (ok && dryRun) output.line("xcaf.sum and the records in .xcaffold/ would go too.");
  return ok;
}
