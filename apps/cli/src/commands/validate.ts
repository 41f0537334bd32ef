import type { Switching } from "@xcaf/core";
import { validate } from "@xcaf/workspace";
import { type CommonFlags, type Output, workspaceOptions } from "../terminal/output.js";
import { plural } from "../terminal/words.js";

export interface Flags extends CommonFlags {
  target?: string[];
  blueprint?: string;
  varFile?: string;
  switching?: Switching;
}

export async function run(flags: Flags, output: Output): Promise<boolean> {
  const { target: targets, blueprint, varFile, switching } = flags;
  const result = await validate({ ...workspaceOptions(flags), targets, blueprint, varFile, switching });
  if (flags.json) {
    output.json(result);
    return result.ok;
  }
  const { ok, diagnostics } = result;
  const count = (wanted: string) => diagnostics.filter(({ severity }) => severity === wanted).length;
  const accepted = diagnostics.filter((diagnostic) => diagnostic.accepted).length;
  output.diagnostics(diagnostics);
  if (ok) {
    const counts = [plural(result.blueprints.length, "blueprint"), plural(count("warning") - accepted, "warning")];
    if (accepted > 0) counts.push(`${accepted} accepted${flags.verbose ? "" : " (--verbose shows them)"}`);
    output.line(`Valid for ${result.targets.join(", ")}: ${counts.join(", ")}.`, "green");
  } else output.aside(`Not valid: ${plural(count("error"), "error")}. No file was changed.`);
  return ok;
}
