import type { Switching } from "@xcaf/core";
import { type ApplyOptions, type ApplyResult, apply, watch } from "@xcaf/workspace";
import type { Outcome } from "../flags/command-spec.js";
import { type ChangeFlags, changeOptions, changesAsJson, reportChanges, tally } from "../reports/changes.js";
import { printSwitchReport } from "../reports/switch-report.js";
import { interruptible } from "../terminal/interrupt.js";
import { type Output, workspaceOptions } from "../terminal/output.js";
import { plural } from "../terminal/words.js";
import { registered } from "./registry.js";

export interface Flags extends ChangeFlags {
  blueprint?: string;
  check?: boolean;
  requireLive?: boolean;
  watch?: boolean;
  project?: string;
  varFile?: string;
  switching?: Switching;
}

/** One object a line, as xcaffold prints them: one for each target, then a summary. A failure is a single `error`. */
function printJson(result: ApplyResult, flags: Flags, output: Output): void {
  const { ok, files, targets, blueprint, switching, adopted, backup, diagnostics } = result;
  const changes = changesAsJson(result.changes, flags.dryRun);
  if (!ok) {
    output.json({ event: "error", ok, files, changes, backup, diagnostics });
    return;
  }
  for (const { id, label, fileCount, folder, joined, relay, report } of targets) {
    output.json({
      event: "provider",
      provider: id,
      displayLabel: label,
      fileCount,
      outputDir: folder,
      joined,
      relay,
      report,
    });
  }
  const totals = {
    totalProviders: targets.length,
    totalFiles: targets.reduce((sum, { fileCount }) => sum + fileCount, 0),
  };
  output.json({ event: "summary", ok, ...totals, blueprint, switching, files, changes, adopted, backup, diagnostics });
}

function printSummary({ blueprint, targets, changes, adopted }: ApplyResult, output: Output): void {
  const labelsOf = (some: typeof targets) => some.map(({ label }) => label).join(", ");
  const joined = targets.filter((target) => target.joined);
  const relayed = targets.filter(({ relay }) => relay === "new");
  if (adopted.length > 0) output.line(`Adopted ${plural(adopted.length, "file")} that already meant the same.`);
  if (joined.length > 0)
    output.line(
      `Also applied ${joined.map(({ id }) => id).join(", ")}: runtimes that read each other's files have to change together.`,
    );
  if (relayed.length > 0) {
    output.line(
      `Installed the relay for ${labelsOf(relayed)}: a hook that sends a blueprint's text to an agent when you switch.`,
    );
  }
  const what = blueprint ? `blueprint ${blueprint}` : "the project";
  output.line(
    `Applied ${what} for ${labelsOf(targets)}: ${tally(changes) || "the files were already up to date"}.`,
    "green",
  );
}

function report(result: ApplyResult, flags: Flags, output: Output, alreadyListed: boolean): void {
  if (flags.json) printJson(result, flags, output);
  else if (reportChanges(result, flags, output, alreadyListed)) {
    if (flags.check) output.line("The outputs are up to date.", "green");
    else printSummary(result, output);
  }
  if (!flags.json && result.ok && !result.declined) {
    // A first apply is part of setting up, when nobody thinks of a session yet.
    const switched = result.targets.filter(({ wasWritten, wasApplied }) => (flags.blueprint ? wasApplied : wasWritten));
    for (const target of switched) printSwitchReport(target, output);
  }
}

function optionsOf(flags: Flags, output: Output): ApplyOptions {
  const { blueprint, varFile, switching, requireLive } = flags;
  const building = { blueprint, varFile, switching, requireLive };
  return { ...workspaceOptions(flags), ...changeOptions(flags, output), ...building, showsWarnings: true };
}

export async function applyWith(
  call: (options: ApplyOptions) => Promise<ApplyResult | undefined>,
  flags: Flags,
  output: Output,
): Promise<Outcome> {
  const { check, cacheVersion } = flags;
  const options = optionsOf(flags, output);
  const result = await call({ ...options, check, cacheVersion, register: !flags.global && !flags.outputDir });
  if (result) report(result, flags, output, options.confirm !== undefined);
  return result?.ok;
}

function applyOnEveryChange(flags: Flags, output: Output): Promise<boolean> {
  const onApply = (result: ApplyResult) => {
    report(result, flags, output, false);
    output.progress("Watching the sources. Ctrl-C stops.");
  };
  const { confirm: _confirm, ...options } = optionsOf(flags, output);
  return interruptible((signal) => watch({ ...options, signal, onApply }));
}

export async function run(flags: Flags, output: Output): Promise<Outcome> {
  const [config] = flags.project ? ((await registered(flags.project, flags, output)) ?? []) : [flags.config];
  if (flags.project && !config) return false;
  return flags.watch
    ? applyOnEveryChange({ ...flags, config }, output)
    : applyWith(apply, { ...flags, config }, output);
}
