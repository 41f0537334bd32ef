import type { Ledger } from "@xcaf/core";
import { groupBy, unique } from "@xcaf/core/internal";
import { isRelayable } from "@xcaf/relay/internal";
import { hashOfValue } from "../disk/content.js";
import type { Ownership, Sum } from "../records/formats.js";
import { idOfLine, linesOfSum, type StoredSum, type SumLine } from "../records/sum-file.js";

/** For each output that holds a secret: the hash to give in its place, or none to leave the output out. */
export type SecretHashes = ReadonlyMap<string, string | undefined>;

/** Whether the relay alone carries a text. Only then does no output show that git has changed it. */
export const hasTextInNoFile = ({ texts }: Ledger): boolean =>
  texts.some((text) => isRelayable(text) && text.files.length === 0);

/** The lines as they are for the targets that `keeps` accepts. */
function restrict(lines: SumLine[], keeps: (target: string) => boolean): SumLine[] {
  return lines.flatMap((line): SumLine[] => {
    if ("shared" in line) return [line];
    if ("target" in line) return keeps(line.target) ? [line] : [];
    const targets = line.targets.filter(keeps);
    return targets.length > 0 ? [{ ...line, targets }] : [];
  });
}

/** A hash could give away a short secret, and would differ between teammates. */
function withoutSecrets(line: SumLine, hashes: SecretHashes): SumLine[] {
  const own = "file" in line ? line.rendered : "claim" in line ? line.hash : undefined;
  if (!own || !hashes.has(own)) return [line];
  const hash = hashes.get(own);
  if (!hash) return [];
  return ["file" in line ? { ...line, rendered: hash, adopted: undefined, bare: undefined } : { ...line, hash }];
}

function targetsOf(ledgers: Ledger[]): Sum["targets"] {
  const digestOf = ({ texts }: Ledger) => hashOfValue(texts.filter(isRelayable).map(({ id, text }) => [id, text]));
  return Object.fromEntries(
    ledgers.map((ledger) => [
      ledger.target,
      { instructions: hasTextInNoFile(ledger) ? digestOf(ledger) : undefined, restrictions: ledger.restrictions },
    ]),
  );
}

/** The lines of xcaf.sum, with those of `replaced` swapped for the ones that `ledgers` have in `next`. */
export function nextLines(
  old: Sum | undefined,
  replaced: string[],
  ledgers: Ledger[],
  next: Ownership,
  secrets: SecretHashes,
): SumLine[] {
  const targets = targetsOf(ledgers);
  const fresh = restrict(linesOfSum({ version: 1, ...next, targets }), (target) => target in targets);
  const kept = restrict(old ? linesOfSum(old) : [], (target) => !replaced.includes(target));
  const all = [...fresh.flatMap((line) => withoutSecrets(line, secrets)), ...kept];
  const claimed = new Set(all.flatMap((line) => ("claim" in line ? line.claim : [])));
  return [...groupBy(all, idOfLine).values()].flatMap(([line, ...others]): SumLine[] => {
    if ("shared" in line) return claimed.has(line.shared) ? [line] : [];
    if (!("targets" in line) || (others.length === 0 && line.targets.length === 1)) return [line];
    return [
      { ...line, targets: unique([line, ...others].flatMap((each) => ("targets" in each ? each.targets : []))).sort() },
    ];
  });
}

const DECIDED_BY_SOURCES = ["rendered", "hash", "targets", "surface", "executable", "editable", "format"];

/** Whether `stored` has what the sources decide of `needed`. The rest is about files, which differ between clones. */
function agrees(needed: SumLine, stored: SumLine): boolean {
  const decided = (line: Record<string, unknown>) => JSON.stringify(DECIDED_BY_SOURCES.map((key) => line[key]));
  const digestOf = (line: SumLine) => ("instructions" in line ? line.instructions : undefined);
  return decided(needed) === decided(stored) && [undefined, digestOf(stored)].includes(digestOf(needed));
}

const isImportedSince = (needed: SumLine, stored: SumLine) =>
  "claim" in needed && "claim" in stored && needed.adopted && !needed.handWritten && stored.handWritten;

/**
 * How xcaf.sum compares with the lines that it needs. `merged`: it serves, but a merge has left it untidy. Such a
 * file has two versions of a record, of which neither need be the merged output's, or a record that one side deleted.
 */
export function compareSum(needed: SumLine[], stored: StoredSum | undefined): "current" | "merged" | "stale" {
  if (!stored || stored.isDamaged) return stored || needed.length > 0 ? "stale" : "current";
  const versions = groupBy(stored.lines, idOfLine);
  const pairs = needed.map((line) => ({ line, found: versions.get(idOfLine(line)) }));
  if (!pairs.every(({ line, found }) => found && (found.length > 1 || agrees(line, found[0])))) return "stale";
  const isTidy =
    stored.isTidy() &&
    stored.lines.length === needed.length &&
    !pairs.some(({ line, found }) => found && isImportedSince(line, found[0]));
  return isTidy ? "current" : "merged";
}

/** A line that agrees keeps what it says of a teammate's files, so that two machines do not rewrite it in turn. */
export function withStoredFacts(needed: SumLine[], stored: StoredSum | undefined): SumLine[] {
  const versions = groupBy(stored?.lines ?? [], idOfLine);
  return needed.map((line) => {
    const knowsMore = "target" in line || ("adopted" in line && line.adopted);
    return (knowsMore ? undefined : versions.get(idOfLine(line))?.find((each) => agrees(line, each))) ?? line;
  });
}
