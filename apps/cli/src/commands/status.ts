import { type StatusOptions, type StatusResult, status } from "@xcaf/workspace";
import type { Outcome } from "../flags/command-spec.js";
import { type CommonFlags, type Output, workspaceOptions } from "../terminal/output.js";
import { table } from "../terminal/table.js";
import { plural } from "../terminal/words.js";

export interface Flags extends CommonFlags {
  target?: string[];
  blueprint?: string;
  outputDir?: string;
  all?: boolean;
}

type TargetStatus = StatusResult["targets"][number];

const PENDING = { create: "to create", update: "to update", delete: "to delete" };

/** The JSON that xcaffold prints, with more keys. */
function asJson({ ok, project, targets, sourceCount, sessions, defaultChoice, diagnostics }: StatusResult) {
  const newest = targets.toSorted((a, b) => Date.parse(b.lastApplied ?? "0") - Date.parse(a.lastApplied ?? "0"))[0];
  const changed = new Set(
    targets.flatMap(({ pending }) => pending.flatMap(({ sources, path }) => (sources.length > 0 ? sources : path))),
  );
  const providers = targets.map(
    ({ id, label, folder, applied, blueprint = "", lastApplied = "", files, personal, drift, pending }) => ({
      name: id,
      displayLabel: label,
      status: "active",
      deprecatedBy: "",
      sunsetDate: "",
      fileCount: files.length,
      driftCount: drift.length,
      outputDir: folder,
      lastApplied,
      applied,
      blueprint,
      personal,
      drift,
      pending,
    }),
  );
  return {
    ok,
    project,
    blueprint: newest?.blueprint ?? "",
    providers,
    sources: { total: sourceCount, changed: changed.size },
    sessions,
    defaultChoice,
    diagnostics,
  };
}

function printTarget(target: TargetStatus, flags: Flags, output: Output): void {
  const { id, applied, blueprint, files, personal = [], drift, pending, lastApplied } = target;
  if (!applied) {
    output.line(`${id}: not applied`, "yellow");
    return;
  }
  const personalCount = files.filter((path) => personal.includes(path)).length;
  const facts = [
    blueprint ? `blueprint ${blueprint}` : "no blueprint",
    plural(files.length, "file") + (personalCount > 0 ? ` (${personalCount} personal)` : ""),
    lastApplied && `applied ${lastApplied}`,
  ];
  output.line(`${id}: ${facts.filter(Boolean).join(", ")}`);
  const row = (word: string, path: string) =>
    `  ${word.padEnd(9)} ${path}${personal.includes(path) ? " (personal)" : ""}`;
  for (const { kind, path } of drift) output.line(row(kind, path), "red");
  for (const { action, path } of pending) output.line(row(PENDING[action], path), "yellow");
  const listed = new Set([...drift, ...pending].map(({ path }) => path));
  if (flags.all) for (const path of files.filter((file) => !listed.has(file))) output.line(row("ok", path));
}

const RECENT_SESSIONS = 8;

function printSessions({ sessions, defaultChoice, targets }: StatusResult, flags: Flags, output: Output): void {
  if (defaultChoice)
    output.line(`A session that has not chosen gets blueprint ${defaultChoice}. \`xcaf use --reset\` ends that.`);
  const shown = flags.all ? sessions : sessions.slice(0, RECENT_SESSIONS);
  const rows = shown.map(({ id, target, seenAt, blueprint, chosenBy, parentBlueprint }) => {
    const applied = targets.find((each) => each.id === target)?.blueprint ?? "-";
    const how = `${chosenBy ?? "apply"}${blueprint === parentBlueprint ? "" : ", for subagents"}`;
    return [id, target, blueprint ?? applied, how, seenAt.replace(/\.\d+Z$/, "Z")];
  });
  if (rows.length > 0)
    for (const line of table([["session", "target", "blueprint", "by", "last prompt"], ...rows])) output.line(line);
  if (sessions.length > shown.length)
    output.line(`  and ${sessions.length - shown.length} older (--all shows them)`, "dim");
}

function printVerdict({ ok, targets, diagnostics }: StatusResult, output: Output): void {
  const hasWarnings = diagnostics.some(({ severity, accepted }) => severity === "warning" && !accepted);
  if (!ok) output.aside(`${targets.length > 0 ? "Not up to date. " : ""}No file was changed.`);
  else if (targets.length === 0) output.line("Nothing has been applied yet.", "green");
  else if (hasWarnings) output.line("The generated files match the sources, but see the warnings above.", "yellow");
  else output.line("Up to date.", "green");
}

export async function statusWith(
  call: (options: StatusOptions) => Promise<StatusResult> | StatusResult | undefined,
  flags: Flags,
  output: Output,
): Promise<Outcome> {
  const { target: targets, blueprint, outputDir, cacheVersion } = flags;
  const result = await call({ ...workspaceOptions(flags), targets, blueprint, outputDir, cacheVersion });
  if (!result) return undefined;
  if (flags.json) {
    output.json(asJson(result));
    return result.ok;
  }
  for (const target of result.targets) printTarget(target, flags, output);
  printSessions(result, flags, output);
  output.diagnostics(result.diagnostics);
  printVerdict(result, output);
  return result.ok;
}

export const run = (flags: Flags, output: Output) => statusWith(status, flags, output);
