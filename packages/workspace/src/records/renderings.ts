// The other records hold hashes. A three-way merge needs the text that an output had, so xcaf keeps that too: each
// commit adds one file with the texts that are new. It is only a help, and a file that cannot be read is passed over.
import { groupBy, once, uniqueBy } from "@xcaf/core/internal";
import * as z from "zod/mini";
import type { Disk } from "../disk/disk.js";
import type { Writer } from "../disk/writer.js";
import { RECORDS_FOLDER } from "./paths.js";

export const RENDERINGS_FOLDER = `${RECORDS_FOLDER}/renderings`;
export const MOST_RENDERING_BYTES = 2 * 1024 * 1024;
/** Past this many files they are joined into one. */
const MOST_FILES = 32;
const VERSIONS_KEPT = 4;

const fileSchema = once(() =>
  z.object({
    version: z.literal(1),
    /** For a claim, `text` is its value as JSON. */
    renderings: z.array(z.object({ path: z.string(), sources: z.array(z.string()), text: z.string() })),
  }),
);

export type StoredRendering = z.infer<ReturnType<typeof fileSchema>>["renderings"][number];

function hasOwnFolder(disk: Disk): boolean {
  const { kind, real } = disk.inspect(RENDERINGS_FOLDER);
  return kind === "folder" && real === RENDERINGS_FOLDER;
}

export const hasRenderings = (disk: Disk): boolean => hasOwnFolder(disk) && !disk.isEmptyFolder(RENDERINGS_FOLDER);

/** The numbers that the files are named by, newest first. */
function renderingFiles(disk: Disk): number[] {
  return (hasOwnFolder(disk) ? disk.filesBelow(RENDERINGS_FOLDER) : [])
    .flatMap((path) => /\/(\d+)\.json$/.exec(path)?.[1] ?? [])
    .map(Number)
    .sort((a, b) => b - a);
}

const pathOf = (number: number) => `${RENDERINGS_FOLDER}/${number}.json`;

/** Newest first. */
export function readRenderings(disk: Disk): StoredRendering[] {
  return renderingFiles(disk).flatMap((number) => {
    try {
      return fileSchema().parse(JSON.parse(`${disk.inspect(pathOf(number)).bytes}`), { jitless: true }).renderings;
    } catch {
      return [];
    }
  });
}

/** The versions of one output, from one set of sources. */
export const lineageOf = ({ path, sources }: StoredRendering): string => [path, ...sources].join("\n");

export function addRenderings(added: StoredRendering[], disk: Disk, writer: Writer): void {
  if (added.length === 0 || disk.inspect(RENDERINGS_FOLDER).real !== RENDERINGS_FOLDER) return;
  const numbers = renderingFiles(disk);
  const joined = numbers.length >= MOST_FILES ? numbers : [];
  const lineages = joined.length > 0 ? groupBy([...added, ...readRenderings(disk)], lineageOf).values() : undefined;
  const renderings = lineages
    ? [...lineages].flatMap((versions) => uniqueBy(versions, ({ text }) => text).slice(0, VERSIONS_KEPT))
    : added;
  // An output may hold a secret.
  writer.replace(pathOf((numbers[0] ?? 0) + 1), JSON.stringify({ version: 1, renderings }), { mode: 0o600 });
  for (const number of joined) writer.remove(pathOf(number));
}
