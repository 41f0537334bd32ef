// Which warnings are new to a checkout.
import type { Diagnostic } from "@xcaf/core";
import { canonical, groupBy, isRestriction, sortBy } from "@xcaf/core/internal";
import { hashOf } from "../disk/content.js";
import type { ShownWarnings } from "../records/seen-warnings.js";

const ONE_RUN_CODES = [
  "APPROVAL_NEEDED",
  "BLUEPRINT_APPLIED",
  "CHECKOUT_SWITCHED",
  "COMMENTS_SET_ASIDE",
  "GITIGNORE_CONFLICT_MENDED",
  "GITIGNORE_LINES_MOVED",
  "ORIGINAL_RESTORED",
  "RELAY_NOT_RUN",
  "SESSION_HAS_CHOSEN",
];

/** Such a warning says what this run did or leaves to do, so it is new each time. The others last until mended. */
export const isAboutOneRun = ({ code, severity }: Diagnostic): boolean =>
  severity === "warning" && ONE_RUN_CODES.includes(code);

/** An accepted warning is not shown, so it is new if the project stops accepting it. */
const isTracked = (diagnostic: Diagnostic) =>
  diagnostic.severity === "warning" && !diagnostic.accepted && !isAboutOneRun(diagnostic);

/** A number that stands alone, outside quotes, is a size or a count. */
const QUOTED_OR_NUMBER = /("(?:[^"\\]|\\.)*")|(?<= )\d[\d,.]*(?= |$)/g;

/** What makes a warning the same as an earlier one. Its line moves, and a size in it changes, with any edit. */
function identityOf(diagnostic: Diagnostic): string {
  const { code, target, file, message } = diagnostic;
  const words = isRestriction(diagnostic) ? message : message.replace(QUOTED_OR_NUMBER, "$1");
  return canonical([code, target ?? "", file ?? "", words]);
}

/** The record has hashes and no text, since a message can quote a secret. */
const HASH_DIGITS = 12;

/**
 * Warnings that differ only in their line, with a hash for the first of them, one for the second, and so on. If one
 * more comes, there is no telling which it is, so they are all new.
 */
const alikeIn = (diagnostics: Diagnostic[]) =>
  [...groupBy(diagnostics.filter(isTracked), identityOf)].map(([identity, warnings]) => ({
    warnings,
    hashes: warnings.map((_, index) => hashOf(`${index} ${identity}`).slice(-HASH_DIGITS)),
  }));

/** The same diagnostics, with `seen` set on the warnings that an apply of any blueprint has shown. */
export function withSeen(diagnostics: Diagnostic[], shown: ShownWarnings[]): Diagnostic[] {
  if (shown.length === 0) return diagnostics;
  const known = new Set(shown.flatMap(({ hashes }) => hashes));
  const seen = new Set(
    alikeIn(diagnostics).flatMap(({ warnings, hashes }) => (hashes.every((hash) => known.has(hash)) ? warnings : [])),
  );
  return diagnostics.map((diagnostic) => (seen.has(diagnostic) ? { ...diagnostic, seen: true } : diagnostic));
}

/**
 * The record after an apply that showed `diagnostics`. It replaces what that blueprint had for those targets. A warning
 * that has gone from there is forgotten under every blueprint, so that it is new if it comes back.
 */
export function nextSeen(
  shown: ShownWarnings[],
  diagnostics: Diagnostic[],
  applied: { blueprint?: string; targets: string[] },
  existing: { blueprints: string[]; targets: string[] },
): ShownWarnings[] {
  const isAmong = (name: string | undefined, names: string[]) => name === undefined || names.includes(name);
  const isReplaced = ({ blueprint, target }: ShownWarnings) =>
    blueprint === applied.blueprint && isAmong(target, applied.targets);

  const byTarget = groupBy(alikeIn(diagnostics), ({ warnings }) => warnings[0].target ?? "");
  const now = [...byTarget].map(([target, groups]) => ({
    blueprint: applied.blueprint,
    target: target || undefined,
    hashes: groups.flatMap(({ hashes }) => hashes).sort(),
  }));
  const current = new Set(now.flatMap(({ hashes }) => hashes));
  const gone = new Set(shown.filter(isReplaced).flatMap(({ hashes }) => hashes.filter((hash) => !current.has(hash))));
  const others = shown
    .filter((each) => !isReplaced(each))
    .filter(({ blueprint, target }) => isAmong(blueprint, existing.blueprints) && isAmong(target, existing.targets))
    .map((each) => ({ ...each, hashes: each.hashes.filter((hash) => !gone.has(hash)) }))
    .filter(({ hashes }) => hashes.length > 0);
  return sortBy([...now, ...others], ({ blueprint = "", target = "" }) => `${blueprint} ${target}`);
}
