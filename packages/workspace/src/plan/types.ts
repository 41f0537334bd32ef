import type { Build, Diagnostic } from "@xcaf/core";
import type { Disk } from "../disk/disk.js";
import type { Ownership, State } from "../records/formats.js";

/** One output file that a plan changes. */
export interface Change {
  action: "create" | "update" | "delete";
  /** From the output root, with `/`. Absolute for a user-level file that a variable has moved out of the home folder. */
  path: string;
  targets: string[];
  /** The source files behind it. */
  sources: string[];
  before?: Uint8Array;
  after?: Uint8Array;
  /** It holds something that xcaf did not write, so it is backed up first. */
  forced?: boolean;
}

/** An output that is not as xcaf left it. */
export interface Drift {
  kind: "edited" | "missing";
  path: string;
  targets: string[];
}

/** A change, with how to carry it out. */
export interface Step extends Change {
  /** The file to replace or remove. No link lies on the way to it. */
  real: string;
  mode?: number;
  /** What the user must trust or approve before the change has any effect. */
  needs?: string[];
  /** Makes or removes a link to this, in place of a file. */
  link?: string;
  /** That link is a stub. */
  isStub?: boolean;
  /** For an adopted file: the user's bytes, and where to keep them. */
  original?: { keptAt: string; bytes: Buffer };
  /** It holds keys of the user's too, so it is flushed to disk: a power cut must not lose them. */
  holdsUserKeys?: boolean;
  /** It takes the place of a deletion, and leaves only other tools' marked blocks in the file. */
  leavesBlocks?: boolean;
  /** A deletion that has to come first, since a file becomes a folder or the reverse. */
  beforeWrites?: boolean;
}

/** All that planning the outputs depends on. */
export interface PlanInput {
  build: Pick<Build, "files" | "sharedFiles">;
  /** The targets whose outputs are brought in line with the build. The records of others are carried over. */
  targets: string[];
  disk: Disk;
  /** This machine's records, newest first. */
  local: State[];
  /** xcaf.sum, and xcaffold's state. */
  inherited: Ownership[];
  /** What is on disk with no record, and was found to be xcaf's all the same. */
  recognized: Ownership[];
  /** When a claim that is already in its file counts as imported: always, or if all of that file's claims are there. */
  adopts?: "all" | "if-complete";
  /**
   * The outputs are in the project's own folder. Only there are earlier texts kept: elsewhere git may not ignore them.
   */
  isOwnFolder: boolean;
  force: boolean;
  /** Take back what xcaf wrote, and put back what it set aside. */
  cleaning: boolean;
}

/** A plan under construction. */
export interface WorkingPlan {
  steps: Map<string, Step>;
  next: State;
  drift: Drift[];
  adopted: string[];
  /** The paths that hold something which no record accounts for. */
  unexplained: string[];
  /** Folders to remove if they end up empty. */
  emptiedFolders: Set<string>;
  /** Copies in `.xcaffold/originals/` to delete, since they are back in their place. */
  restoredOriginals: string[];
  diagnostics: Diagnostic[];
}

/** Those of `owners` that this plan is for. */
export const ofTargets = (owners: string[], { targets }: Pick<PlanInput, "targets">): string[] =>
  owners.filter((owner) => targets.includes(owner));

/** Those of `owners` that this plan leaves as they are. */
export const ofOthers = (owners: string[] | undefined, { targets }: Pick<PlanInput, "targets">): string[] =>
  (owners ?? []).filter((owner) => !targets.includes(owner));
