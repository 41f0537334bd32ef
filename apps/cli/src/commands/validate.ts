import type { Switching } from "@xcaf/core";
import { validate } from "@xcaf/workspace";
import { type CommonFlags, type Output, plural, workspaceOptions } from "../terminal/output.js";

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
  const count = (severity: string) =>
    result.diagnostics.filter((diagnostic) => diagnostic.severity === severity).length;
  output.diagnostics(result.diagnostics);
  if (!result.ok) output.aside(`Not valid: ${plural(count("error"), "error")}. No file was changed.`);
  else
    output.line(
      `Valid for ${result.targets.join(", ")}: ${plural(result.blueprints.length, "blueprint")}, ${plural(count("warning"), "warning")}.`,
      "green",
    );
  return result.ok;
}
