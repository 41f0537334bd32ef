import { pathFault } from "@xcaf/core/internal";
import * as z from "zod";
import type { Disk } from "../disk/disk.js";
import { stagedPath } from "../disk/writer.js";
import { hash } from "./formats.js";
import { RECORDS_FOLDER } from "./paths.js";
import { readRecord } from "./read.js";

export const SOURCE_JOURNAL = `${RECORDS_FOLDER}/journal-sources.json`;

/** A stored format. It is written once every new source is staged, and says what is left to rename into place. */
const schema = z.object({
  version: z.literal(1),
  command: z.enum(["import", "init", "compose"]),
  /** `before` is the hash of the file that the staged one replaces. */
  files: z.array(
    z.object({
      real: z.string().refine((path) => !pathFault(path) && !/(^|\/)\.git\//i.test(path)),
      before: hash.optional(),
    }),
  ),
});

export type SourceJournal = z.infer<typeof schema>;

/** The journal of a command that did not end, with only the files that are still staged. */
export function readSourceJournal(disk: Disk): SourceJournal | undefined {
  const journal = readRecord(disk, SOURCE_JOURNAL, schema);
  const isStaged = (real: string) => disk.inspect(stagedPath(real)).kind === "file" && disk.inspect(real).real === real;
  return journal && { ...journal, files: journal.files.filter(({ real }) => isStaged(real)) };
}
