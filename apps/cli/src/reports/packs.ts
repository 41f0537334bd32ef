// Prints packs for a person. Their text is a stranger's, so none of it can start a line or hide a character.
import { groupBy } from "@xcaf/core/internal";
import type { PackSummary } from "@xcaf/workspace";
import { Output } from "../terminal/output.js";
import { plural } from "../terminal/words.js";
import { listChanges, printDiffs } from "./changes.js";

const MOST_LISTED = 12;
const DESCRIPTION_CHARS = 100;

const spelledOut = (character: string) =>
  character === "\n" ? "\\n" : `\\u{${character.codePointAt(0)?.toString(16)}}`;
const escaped = (text: string) => text.replace(/\p{Cc}/gu, spelledOut);
const revealed = (text: string) => text.replace(/[\p{Cf}\p{Zl}\p{Zp}]/gu, spelledOut);

/** Spells out invisible and reordering characters in all that it prints, also in diffs and diagnostics. */
export class RevealingOutput extends Output {
  override line(...[text = "", style]: Parameters<Output["line"]>): void {
    super.line(revealed(text), style);
  }

  override aside(...[text, style]: Parameters<Output["aside"]>): void {
    super.aside(revealed(text), style);
  }
}

function shortened(description = ""): string {
  const line = description.trim().replace(/\s+/g, " ");
  return line.length > DESCRIPTION_CHARS ? `${line.slice(0, DESCRIPTION_CHARS)}...` : line;
}

export const shortId = (commit = "") => commit.slice(0, 7);

function printSome(lines: string[], output: Output, showAll: boolean | undefined): void {
  const shown = showAll ? lines : lines.slice(0, MOST_LISTED);
  for (const line of shown) output.line(`    ${escaped(line)}`);
  if (shown.length < lines.length) output.line(`    and ${lines.length - shown.length} more (--verbose lists them)`);
}

export function printHeading({ name, source, path, commit }: PackSummary, output: Output): void {
  const details = [source, path && `path ${path}`, commit && `commit ${shortId(commit)}`].filter(Boolean);
  output.line(escaped(`${name}: ${details.join(", ")}`), "bold");
}

const STATES = { used: "", unselected: " (not selected)", replaced: " (replaced by the project's own)" };

function printItems({ items }: PackSummary, output: Output, showAll: boolean | undefined): void {
  for (const [kind, ofKind] of groupBy(items, (item) => item.kind)) {
    output.line(`  ${kind} (${ofKind.length}):`);
    const lines = ofKind.map(({ name, state, description }) =>
      [name + STATES[state], shortened(description)].filter(Boolean).join("  "),
    );
    printSome(lines, output, showAll);
  }
}

export function printConsent({ name, consent, needsConsent }: PackSummary, output: Output): void {
  const parts = escaped([...new Set(needsConsent.map((risk) => `${risk.kind}:${risk.name}`))].join(", "));
  if (consent === "given") output.line(`  Allowed: ${parts}`);
  if (consent !== "needed" && consent !== "lapsed") return;
  const state = consent === "needed" ? "Needs consent" : "Consent has lapsed, since the pack has changed";
  output.line(`  ${state}: ${parts}`, "yellow");
  const allow = output.command(`pack allow ${escaped(name)}`);
  output.line(`  What these run or grant is not written until ${allow}.`, "yellow");
}

export function printPack(pack: PackSummary, output: Output, showAll: boolean | undefined): void {
  const { installed, form, description, leftOut } = pack;
  printHeading(pack, output);
  if (installed) output.line(escaped(`  Read as ${form}. ${shortened(description)}`.trimEnd()));
  else output.line("  Not installed.", "red");
  printItems(pack, output, showAll);
  if (leftOut.length > 0) output.line("  Left out:");
  printSome(
    leftOut.map(({ path, why }) => `${path}: ${why}`),
    output,
    showAll,
  );
  printConsent(pack, output);
}

/** All that consent would cover. It is never cut short. */
export function printRisks(pack: PackSummary, output: Output): void {
  printHeading(pack, output);
  for (const { kind, name, source, what, lines, unselected } of pack.needsConsent) {
    const state = unselected ? ", once `only` takes it," : "";
    output.line(escaped(`  ${kind}:${name}${state} ${what} (${source})`), "yellow");
    for (const line of lines) output.line(`    ${escaped(line)}`);
  }
  output.line(`  Digest: ${pack.digest}`);
}

export function printUpdate(pack: PackSummary, output: Output, flags: { diff?: boolean; verbose?: boolean }): void {
  if (!pack.update) return;
  const { from, commits, items = [], files } = pack.update;
  output.line(escaped(`${pack.name}: ${shortId(from)} -> ${shortId(pack.commit)}`), "bold");
  if (commits.length > 0) output.line(`  ${plural(commits.length, "commit")}:`);
  printSome(commits, output, flags.verbose);
  for (const [change, alike] of groupBy(items, (item) => item.change))
    output.line(escaped(`  Items ${change}: ${alike.map(({ kind, name }) => `${kind}:${name}`).join(", ")}`));
  if (!files) output.line("  The earlier commit is gone, so there is nothing to compare with.", "yellow");
  else if (files.length === 0) output.line("  None of the pack's files changed.");
  else if (flags.diff) printDiffs(files, output);
  else listChanges(files, output, flags.verbose);
  printConsent(pack, output);
}
