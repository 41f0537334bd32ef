import { outputPathFault } from "@xcaf/core/internal";
import * as z from "zod";

// These are stored formats. A change that an older file would not pass needs a new version and a migration.

export const hash = z.string().regex(/^sha256:[0-9a-f]{64}$/);
export const targetId = z.string().regex(/^[a-z][a-z0-9-]*$/);
const targets = z.array(targetId);
const keyPath = z.array(z.string()).min(1);
// A record arrives with the repository, so it gets no more trust than a manifest.
export const outputPath = z.string().refine((value) => !outputPathFault(value), "not a path that xcaf may touch");

export const fileRecord = z.object({
  targets,
  surface: z.string(),
  rendered: hash,
  /** The hash on disk, if the file is the user's own and merely means the same. */
  adopted: hash.optional(),
  /** Where links led when it was written. */
  real: outputPath.optional(),
  executable: z.literal(true).optional(),
  editable: z.literal(true).optional(),
  /** Set if the file has marked blocks: its hash without them, as `bareText` gives it. */
  bare: hash.optional(),
  /** With `bare`: the hashes of the blocks that come from the sources, by name. Any other is another tool's. */
  blocks: z.record(z.string(), hash).optional(),
});

export const claimRecord = z.object({
  targets,
  surface: z.string(),
  key: keyPath,
  entry: z.literal(true).optional(),
  /** The value's hash. The value may be a secret, and so is not stored. */
  hash,
  /** It was there before xcaf claimed it. */
  adopted: z.literal(true).optional(),
  /** The value that an adopted key had before xcaf changed it. Never in xcaf.sum. */
  original: z.unknown().optional(),
  /** With either of those: it was never imported, so it is the user's and outlasts its source. */
  handWritten: z.literal(true).optional(),
});

export const sharedRecord = z.object({
  format: z.enum(["json", "jsonc", "json-escaped", "toml"]),
  /** Set if xcaf made the file: the keys that it started with. */
  created: z.record(z.string(), z.unknown()).optional(),
  /** Objects and arrays that were there, empty, before xcaf added to them. */
  foundEmpty: z.array(keyPath).optional(),
  claims: z.array(claimRecord),
  // The rest is never in xcaf.sum.
  /** Imported claims that have gone with their sources, each with its `original`, for `clean` to put back. */
  setAside: z.array(claimRecord).optional(),
  /** The file's hash when xcaf last saw it. */
  seen: hash.optional(),
  /** The hashes of the user's own maps in lists where xcaf has entries too. */
  usersEntries: z.array(hash).optional(),
  /** Earlier texts of a file that a person laid out, newest first. A switch back to one gives its very bytes. */
  earlier: z.array(z.string()).optional(),
});

const ownership = {
  version: z.literal(1),
  files: z.record(outputPath, fileRecord),
  /** By real path. */
  sharedFiles: z.record(outputPath, sharedRecord),
};

/**
 * What the settings and hooks forbid. They are stored in words so that a switch can name those that it lifts, even once
 * their blueprint has been deleted.
 */
const restrictions = z.array(z.string()).optional();

/** Version 1 of xcaf.sum, and the shape in which any version is held in memory. */
export const sumSchema = z.object({
  ...ownership,
  targets: z.record(targetId, z.object({ instructions: hash.optional(), restrictions })),
});

/** Where xcaf.sum holds the digest of a target's instructions. The relay is told to check it. */
export const instructionsKey = (target: string) => ["targets", target, "instructions"];

const applied = z.object({
  /** Left out for the baseline. */
  blueprint: z.string().optional(),
  /** Set only by a flag. */
  switching: z.enum(["relay", "isolated", "files"]).optional(),
  varFile: z.string().optional(),
  /** Applied with --target, though the sources do not list it. */
  unlisted: z.literal(true).optional(),
  restrictions,
  at: z.string(),
});

/** Where a marked block stood, and where it is now: `start`, `end`, or the hash of the line before it. */
const displacement = z.object({
  from: z.string(),
  to: z.string(),
  gaps: z.tuple([z.int().min(0).max(99), z.int().min(0).max(99)]),
});

/** One folder that a target's user level has been written to. */
const folderRecord = z.object({
  target: targetId,
  /** The variable that moved it, and the folder that this named. Left out for the usual place. */
  setting: z.object({ variable: z.string(), folder: z.string() }).optional(),
  /** The runtime's own folder, from the output root. */
  folder: z.string(),
  /** The keys of its records. */
  paths: z.array(outputPath),
});

export const stateSchema = z.object({
  ...ownership,
  /** Counts commits, so that a reader can tell that one happened even if a second undid it. */
  serial: z.int(),
  targets: z.record(targetId, applied),
  /** For outputs in another folder: the project that wrote them, so that it finds them again after it has moved. */
  project: z.object({ path: z.string(), name: z.string().optional() }).optional(),
  /** Adopted files that were replaced or removed, by real path. Their bytes are in `.xcaffold/originals/`. */
  originals: z.record(outputPath, fileRecord.extend({ adopted: hash })),
  /** Links that were removed in place of the file that they lead to. */
  links: z.record(
    outputPath,
    fileRecord.extend({ to: z.string(), real: outputPath, stub: z.literal(true).optional() }),
  ),
  /** Folders that were there, empty, before xcaf wrote into them. */
  foundEmpty: z.array(outputPath),
  /** The keys in `files` and `sharedFiles` that come from `xcaf.local/`, and so stay out of xcaf.sum. */
  personal: z.array(outputPath).optional(),
  /** Other tools' marked blocks whose place a switch has taken away, by file and name. */
  displaced: z.record(outputPath, z.record(z.string(), displacement)).optional(),
  /** At user level, once a variable has moved a runtime's folder: which records are of which folder. */
  folders: z.array(folderRecord).optional(),
});

export const journalSchema = z.object({
  version: z.literal(1),
  /** What each unfinished run meant to leave, newest first. */
  pending: z.array(stateSchema),
  staged: z.array(
    z
      .string()
      .endsWith(".xcaf-tmp")
      .refine((value) => !outputPathFault(value)),
  ),
});

export type FileRecord = z.infer<typeof fileRecord>;
export type ClaimRecord = z.infer<typeof claimRecord>;
export type SharedRecord = z.infer<typeof sharedRecord>;
export type FolderRecord = z.infer<typeof folderRecord>;
export type Applied = z.infer<typeof applied>;
export type Sum = z.infer<typeof sumSchema>;
export type State = z.infer<typeof stateSchema>;
export type Journal = z.infer<typeof journalSchema>;
export type Ownership = Pick<Sum, "files" | "sharedFiles">;

export const isEmptyOwnership = ({ files, sharedFiles }: Ownership): boolean =>
  Object.keys(files).length + Object.keys(sharedFiles).length === 0;

export const NO_STATE: State = {
  version: 1,
  serial: 0,
  targets: {},
  files: {},
  sharedFiles: {},
  originals: {},
  links: {},
  foundEmpty: [],
};
