import { existsSync } from "node:fs";
import { type ExplainResult, explain, explainFile } from "@xcaf/workspace";
import { printFileOrigin } from "../reports/file-origin.js";
import { type CommonFlags, type Output, workspaceOptions } from "../terminal/output.js";
import { table } from "../terminal/table.js";

export interface Flags extends CommonFlags {
  target?: string[];
  blueprint?: string;
  scope?: Explanation["scope"];
  session?: string;
  startedUnder?: string;
  varFile?: string;
}

type Explanation = ExplainResult["targets"][number];

const GIVEN_BY = { spawn: " by a marker", session: " by use", start: " by start", checkout: "" };

const CAVEATS = {
  measured: undefined,
  documented: "This rests on the runtime's documentation, and has not been measured.",
  unknown: "What this runtime gives a subagent is not known for sure.",
};

function toolsLine({ granted, denied, readonly }: NonNullable<Explanation["tools"]>): string {
  const given = granted ? granted.join(", ") || "none" : readonly ? "only those that read" : "all of its parent's";
  return `Tools: ${given}${denied.length > 0 ? `, but not ${denied.join(", ")}` : ""}.`;
}

function print(agent: string, explanation: Explanation, flags: Flags, output: Output): void {
  const { label, blueprint, scope, holds, tokens, lacks, skills, tools, doesNotCross, evidence } = explanation;
  function withOrigin(id: string): string {
    if (explanation.personal?.includes(id)) return `${id} (personal)`;
    return explanation.packs?.[id] ? `${id} (pack ${explanation.packs[id]})` : id;
  }
  output.line(
    `${agent} in ${label}${blueprint ? `, under ${blueprint}${GIVEN_BY[scope]},` : ""} starts with about ${tokens} tokens of project text`,
    "bold",
  );
  const rows = holds.map((text) => [
    text.road,
    withOrigin(text.id) + (text.stale ? " (stale)" : ""),
    `${text.tokens}`,
    text.sources.join(", "),
  ]);
  const [heading, ...lines] = table([["by", "text", "tokens", "source"], ...rows]);
  if (holds.length > 0) output.line(heading, "dim");
  for (const [index, { text, stale }] of holds.entries()) {
    output.line(lines[index], stale ? "yellow" : undefined);
    if (flags.verbose) output.line(text.replace(/^/gm, "    | "), "dim");
  }
  const lacking = (when: string) => lacks.filter(({ arrives }) => arrives === when).map(({ id }) => withOrigin(id));
  const lists = {
    "On demand": [...lacking("on-demand"), ...skills.map((name) => withOrigin(`skill "${name}"`))],
    "Its parent has, and it lacks": [...lacking("never"), ...doesNotCross.map((name) => name.replaceAll("-", " "))],
  };
  if (tools) output.line(toolsLine(tools));
  for (const warning of tools?.unenforced ?? []) output.line(`  ${warning}`, "yellow");
  for (const [title, items] of Object.entries(lists))
    if (items.length > 0) output.line(`${title}: ${items.join(", ")}.`);
  if (CAVEATS[evidence]) output.line(CAVEATS[evidence], "yellow");
}

async function runForPath(path: string, flags: Flags, output: Output): Promise<boolean> {
  const result = await explainFile({ ...workspaceOptions(flags), path });
  if (flags.json) output.json(result);
  else {
    if (result.ok) printFileOrigin(result, output);
    output.diagnostics(result.diagnostics);
  }
  return result.ok;
}

/** An agent wins over a file of the same name, and a mistyped agent's name is not taken for a missing file. */
function meantPath(argument: string, { ok, diagnostics }: ExplainResult): boolean {
  const isNoAgent = diagnostics.some(({ code }) => code === "AGENT_UNKNOWN" || code === "NO_SUBAGENTS");
  return !ok && (existsSync(argument) || (isNoAgent && /[./\\]/.test(argument)));
}

export async function run(flags: Flags, output: Output, [agent = ""]: string[]): Promise<boolean> {
  if (flags.global) return runForPath(agent, flags, output);
  const { target: targets, blueprint, scope, session, startedUnder, varFile } = flags;
  const result = await explain({
    ...workspaceOptions(flags),
    agent,
    targets,
    blueprint,
    scope,
    session,
    startedUnder,
    varFile,
  });
  if (meantPath(agent, result)) return runForPath(agent, flags, output);
  if (flags.json) output.json(result);
  else {
    for (const [index, explanation] of result.targets.entries()) {
      if (index > 0) output.line();
      print(agent, explanation, flags, output);
    }
    output.diagnostics(result.diagnostics);
  }
  return result.ok;
}
