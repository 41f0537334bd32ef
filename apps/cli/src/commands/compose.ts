import { compose } from "@xcaf/dispatch";
import { type CommonFlags, type Output, workspaceOptions } from "../terminal/output.js";

export interface Flags extends CommonFlags {
  target?: string;
  set?: Record<string, string>;
  asAgent?: boolean;
}

export async function run(flags: Flags, output: Output, [brief = ""]: string[]): Promise<boolean> {
  const { target, set, asAgent } = flags;
  const result = await compose({ ...workspaceOptions(flags), brief, target, set, asAgent });
  if (flags.json) output.json(result);
  else {
    if (result.written) output.line(`  + ${result.written}`, "green");
    else if (result.ok) output.line(result.prompt);
    output.diagnostics(result.diagnostics);
  }
  return result.ok;
}
