import { clean } from "@xcaf/workspace";
import { type ChangeFlags, changeOptions, changesAsJson, reportChanges, tally } from "../reports/changes.js";
import { type Output, workspaceOptions } from "../terminal/output.js";

export async function run(flags: ChangeFlags, output: Output): Promise<boolean> {
  const options = changeOptions(flags, output);
  const result = await clean({ ...workspaceOptions(flags), ...options });
  const { ok, files, changes, backup, diagnostics } = result;
  if (flags.json) output.json({ ok, files, changes: changesAsJson(changes, flags.dryRun), backup, diagnostics });
  else if (reportChanges(result, flags, output, options.confirm !== undefined)) {
    output.line(changes.length > 0 ? `Cleaned: ${tally(changes)}.` : "Nothing to clean.", "green");
  }
  return ok;
}
