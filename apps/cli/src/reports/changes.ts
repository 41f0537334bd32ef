import { type Change, type ChangeResult, diffOf } from "@xcaf/workspace";
import type { CommonFlags, Output } from "../terminal/output.js";
import { plural } from "../terminal/words.js";

export interface ChangeFlags extends CommonFlags {
  target?: string[];
  yes?: boolean;
  dryRun?: boolean;
  force?: boolean;
  backup?: boolean;
  outputDir?: string;
}

const MARKS = { create: ["+", "green"], update: ["~", "yellow"], delete: ["-", "red"] } as const;
const DIFF_STYLES: Record<string, "green" | "red" | "cyan" | undefined> = { "+": "green", "-": "red", "@": "cyan" };
/** An agent runs a switch and reads its output, so a long list is cut short. */
const MOST_LISTED = 30;

export function listChanges(changes: Change[], output: Output, showAll: boolean | undefined): void {
  const shown = showAll ? changes : changes.slice(0, MOST_LISTED);
  for (const { action, path, forced } of shown) {
    const [mark, style] = MARKS[action];
    output.line(`  ${mark} ${path}${forced ? " (forced)" : ""}`, style);
  }
  if (shown.length < changes.length) output.line(`  and ${changes.length - shown.length} more (--verbose lists them)`);
}

export function printDiffs(changes: Change[], output: Output): void {
  for (const line of changes.flatMap((change) => diffOf(change).replace(/\n$/, "").split("\n"))) {
    output.line(line, DIFF_STYLES[line[0] ?? ""]);
  }
}

export function tally(changes: Change[]): string {
  const count = (action: Change["action"]) => changes.filter((change) => change.action === action).length;
  const counts = { created: count("create"), updated: count("update"), deleted: count("delete") };
  return Object.entries(counts)
    .flatMap(([verb, n]) => (n > 0 ? `${n} ${verb}` : []))
    .join(", ");
}

/** The options that `apply` and `clean` share, and whether the changes have been shown in a question. */
export function changeOptions(flags: ChangeFlags, output: Output) {
  const { target: targets, dryRun, force, backup, outputDir } = flags;
  const question = flags.yes || force ? undefined : output.question;
  const confirm =
    question &&
    ((changes: Change[]) => {
      listChanges(changes, output, true);
      return question(`Change ${plural(changes.length, "file")}?`);
    });
  return { targets, dryRun, force, backup, outputDir, confirm };
}

export const changesAsJson = (changes: Change[], withDiff: boolean | undefined) =>
  changes.map((change) => {
    const { action, path, targets, forced } = change;
    return { action, path, targets, forced, diff: withDiff ? diffOf(change) : undefined };
  });

/** Prints all that `apply` and `clean` report alike. Returns true if the files are now as planned. */
export function reportChanges(
  result: ChangeResult,
  flags: ChangeFlags,
  output: Output,
  alreadyListed: boolean,
): boolean {
  const { ok, files, changes, declined, backup } = result;
  if (flags.dryRun) printDiffs(changes, output);
  output.diagnostics(result.diagnostics, "brief");
  if (ok && !flags.dryRun && !alreadyListed) listChanges(changes, output, flags.verbose);
  if (backup) output.line(`A backup of what was replaced is in ${backup}`);
  if (files === "partly-changed")
    output.aside("Some files were changed and some were not. Run `xcaf apply` to finish.");
  else if (!ok) output.aside("No file was changed.");
  else if (declined) output.line("No file was changed.");
  else if (flags.dryRun)
    output.line(
      `Dry run: ${changes.length > 0 ? `${tally(changes)} if you go ahead` : "nothing to do"}. No file was changed.`,
    );
  return ok && !declined && !flags.dryRun;
}
