import { type UseOptions, type UseResult, use } from "@xcaf/workspace";
import type { Outcome } from "../flags/command-spec.js";
import { type CommonFlags, type Output, workspaceOptions } from "../terminal/output.js";
import { table } from "../terminal/table.js";

export interface Flags extends CommonFlags {
  subagents?: boolean;
  session?: string;
  reset?: boolean;
}

const nameOf = (blueprint?: string) => (blueprint ? `blueprint ${blueprint}` : "the applied blueprint");

function print(result: UseResult, flags: Flags, output: Output): void {
  const { session, blueprint, parentBlueprint, targets, hasSubagents = true } = result;
  const subject = session
    ? `${flags.session ? `The ${session.target} session ${session.id}` : "This session"} has`
    : `This shell is in no agent's session. By default, each ${targets.join(", ")} session in this checkout gets`;
  const whom =
    blueprint === parentBlueprint
      ? "its main agent and new subagents"
      : `new subagents, and ${nameOf(parentBlueprint)} for its main agent`;
  const choice = hasSubagents ? `${nameOf(blueprint)}, for ${whom}` : nameOf(parentBlueprint);
  output.line(`${subject} ${choice}.`, "green");
}

export async function useWith(
  call: (options: UseOptions) => Promise<UseResult | undefined>,
  flags: Flags,
  output: Output,
  [blueprint]: string[],
): Promise<Outcome> {
  const { subagents, session, reset, cacheVersion } = flags;
  const usage = (message: string) =>
    output.failure([{ code: "USAGE", severity: "error", message, remedy: "Run `xcaf use --help`." }]);
  if (blueprint?.trim() === "") return usage("The blueprint's name is empty.");
  if (reset && blueprint) return usage("--reset takes no blueprint.");
  if (subagents && !blueprint) return usage("--subagents needs a blueprint.");

  const result = await call({ ...workspaceOptions(flags), blueprint, subagents, session, reset, cacheVersion });
  if (!result) return undefined;
  if (flags.json) output.json(result);
  else {
    if (result.ok) print(result, flags, output);
    const listed = blueprint || reset ? [] : result.blueprints;
    for (const line of table(listed.map(({ name, description = "" }) => [name, description.replace(/\s+/g, " ")])))
      output.line(line);
    output.diagnostics(result.diagnostics);
  }
  return result.ok;
}

export const run = (flags: Flags, output: Output, args: string[]) => useWith(use, flags, output, args);
