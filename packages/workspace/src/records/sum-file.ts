// xcaf.sum is made to be merged. It is JSON with one record on each line, and a blank line between two, so that git
// merges changes to different records by itself. Where both sides changed one record, both versions may stay.
import { canonical, groupBy, once, sortBy, uniqueBy, withSortedKeys } from "@xcaf/core/internal";
import { parse as parseLeniently } from "jsonc-parser";
import * as z from "zod";
import { conflictSides } from "../text/conflicts.js";
import { claimRecord, fileRecord, hash, outputPath, type Sum, sharedRecord, sumSchema, targetId } from "./formats.js";
import { checkRecord, parseRecord } from "./parse.js";

const VERSION = 2;
const SUBJECTS = ["file", "claim", "shared", "target"];

const lineSchema = z.union([
  z.object({ file: outputPath, ...fileRecord.shape }),
  z.object({ claim: outputPath, ...claimRecord.omit({ original: true }).shape }),
  z.object({ shared: outputPath, ...sharedRecord.pick({ format: true, created: true, foundEmpty: true }).shape }),
  z.object({ target: targetId, restriction: z.string() }),
  z.object({ target: targetId, instructions: hash.optional() }),
]);

export type SumLine = z.infer<typeof lineSchema>;

const fileSchema = z.object({
  // The list ends in null, so that every record's line ends in a comma, wherever a merge puts it.
  records: z.array(lineSchema.nullable()),
  /** The targets again, each with the digest of its instructions, where the relay's script looks for it. */
  targets: sumSchema.shape.targets,
  version: z.literal(VERSION),
});

/** What xcaf.sum holds. */
export interface StoredSum {
  sum: Sum;
  /** The second and later versions of records, which a merge has left. */
  alternatives: Sum[];
  lines: SumLine[];
  /** It has conflict markers, or is no longer JSON. */
  isDamaged: boolean;
  isFirstVersion: boolean;
  /** Its lines are as xcaf would lay them out. A merge may leave them in another order. */
  isTidy(): boolean;
}

/** Equal for two versions of one record. */
export function idOfLine(line: SumLine): string {
  if ("file" in line) return `2 ${line.file}`;
  if ("shared" in line) return `3 ${line.shared}`;
  if ("claim" in line) return `3 ${line.claim} ${canonical(line.key)} ${line.entry ? line.hash : ""}`;
  return `1 ${line.target} ${"restriction" in line ? line.restriction : ""}`;
}

export function linesOfSum({ targets, files, sharedFiles }: Sum): SumLine[] {
  return [
    ...Object.entries(targets).flatMap(([target, { instructions, restrictions = [] }]) => [
      { target, instructions },
      ...restrictions.map((restriction) => ({ target, restriction })),
    ]),
    ...Object.entries(files).map(([file, record]) => ({ file, ...record })),
    ...Object.entries(sharedFiles).flatMap(([path, { format, created, foundEmpty, claims }]) => [
      { shared: path, format, created, foundEmpty },
      ...claims.map(({ original: _original, ...claim }) => ({ claim: path, ...claim })),
    ]),
  ];
}

/** `formats` gives a claim its file's format, which only the first version of the records has. */
export function sumOfLines(lines: SumLine[], formats = lines): Sum {
  const ofTargets = groupBy(
    lines.flatMap((line) => ("target" in line ? [line] : [])),
    ({ target }) => target,
  );
  const claims = groupBy(
    lines.flatMap((line) => ("claim" in line ? [line] : [])),
    ({ claim }) => claim,
  );
  const targets = [...ofTargets].map(([target, group]) => {
    const restrictions = group.flatMap((line) => ("restriction" in line ? line.restriction : []));
    const instructions = group.flatMap((line) => ("instructions" in line ? line.instructions : []))[0];
    return [target, { instructions, restrictions: restrictions.length > 0 ? restrictions : undefined }];
  });
  const files = lines.flatMap((line) => {
    if (!("file" in line)) return [];
    const { file, ...record } = line;
    return [[file, record]];
  });
  const sharedFiles = formats.flatMap((line) => {
    if (!("shared" in line) || !claims.has(line.shared)) return [];
    const { shared, ...record } = line;
    return [[shared, { ...record, claims: claims.get(shared)?.map(({ claim: _path, ...claim }) => claim) }]];
  });
  return {
    version: 1,
    targets: Object.fromEntries(targets),
    files: Object.fromEntries(files),
    sharedFiles: Object.fromEntries(sharedFiles),
  };
}

/** The key that says what a record is about comes first. */
function textOfLine(line: SumLine): string {
  const subject = SUBJECTS.find((key) => key in line) as string;
  return JSON.stringify({ [subject]: undefined, ...(withSortedKeys(line) as object) });
}

export function serializeSum(lines: SumLine[]): string {
  const records = sortBy(lines, idOfLine).map((line) => `    ${textOfLine(line)},\n\n`);
  const digests = lines.flatMap((line) =>
    "target" in line && !("restriction" in line) ? [[line.target, { instructions: line.instructions }]] : [],
  );
  const targets = canonical(Object.fromEntries(digests));
  return `{\n  "records": [\n\n${records.join("")}    null\n  ],\n  "targets": ${targets},\n  "version": ${VERSION}\n}\n`;
}

function readVersion(path: string, written: unknown): { lines: SumLine[]; digests: Sum["targets"] } {
  if (Object(written).version === 1) return { lines: linesOfSum(checkRecord(path, written, sumSchema)), digests: {} };
  const { records, targets } = checkRecord(path, written, fileSchema, VERSION);
  return { lines: records.filter((line) => line !== null), digests: targets };
}

/** git's union merge of two files of version 1 leaves out commas. */
function mergedFirstVersion(text: string): unknown {
  try {
    return void JSON.parse(text);
  } catch {
    const written = parseLeniently(text);
    return sumSchema.safeParse(written, { jitless: true }).success ? written : undefined;
  }
}

/** Reads any version. Throws a `Stop` for one that is unreadable, but not for conflict markers. */
export function parseSum(path: string, bytes: Uint8Array): StoredSum {
  const text = new TextDecoder().decode(bytes);
  const sides = conflictSides(text);
  const mended = sides || text.includes('"records"') ? undefined : mergedFirstVersion(text);
  const documents = sides?.map((side) => parseLeniently(side)) ?? [mended ?? parseRecord(path, text)];
  // One side of a conflict may be cut off in mid-record. It then proves nothing, and the file is written anew.
  const isWhole = (written: unknown) =>
    !sides || Object(written).version > VERSION || z.union([fileSchema, sumSchema]).safeParse(written).success;
  const versions = documents.filter(isWhole).map((written) => readVersion(path, written));

  const all = versions.flatMap((version) => version.lines);
  const lines = sides ? uniqueBy(all, canonical) : all;
  const groups = [...groupBy(lines, idOfLine).values()];
  const depth = groups.reduce((most, group) => Math.max(most, group.length), 1);
  const layers = Array.from({ length: depth }, (_, index) => groups.flatMap((group) => group[index] ?? []));
  const [sum, ...alternatives] = layers.map((layer) => sumOfLines(layer, layers[0])) as [Sum, ...Sum[]];
  const isFirstVersion = Object(documents[0]).version === 1;
  for (const [target, { instructions }] of Object.entries(versions[0]?.digests ?? {}))
    sum.targets[target] &&= { ...sum.targets[target], instructions };
  return {
    sum,
    alternatives,
    lines,
    isDamaged: Boolean(sides ?? mended),
    isFirstVersion,
    isTidy: once(() => isFirstVersion || text.replaceAll("\r\n", "\n") === serializeSum(lines)),
  };
}
