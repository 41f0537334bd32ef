import type { FileOutput } from "./contract.js";

type Values = Record<string, unknown>;

/** What a session needs beside the checkout's files to have a blueprint. Its contexts and rules go by the relay. */
export interface OverlayRequest {
  blueprint: string;
  /** The overlay's folder, which git ignores, and the project's. Both are absolute. */
  folder: string;
  project: string;
  /** The runtime's arguments so far. */
  args: string[];
  /** The blueprint's files that the checkout lacks, by their usual paths. xcaf places hook scripts itself. */
  files: Pick<FileOutput, "path" | "surface" | "content" | "executable">[];
  /** Likewise its keys and list entries, by the shared file that usually has them. */
  values: Record<string, Values>;
  /** What the checkout has and the blueprint lacks. `textFiles` each hold at least one such context or rule. */
  unwanted: Record<"agents" | "skills" | "commands" | "servers" | "textFiles", string[]>;
  env: Record<string, string | undefined>;
  /** A JSON or TOML file, by its path from the project. Empty if there is none. */
  config(path: string): Values;
  /** The user's own files, each by its absolute path or one from the home folder. */
  user: { home: string; config(path: string): Values; namesIn(folder: string): string[] };
}

export interface Overlay {
  /** By their paths from the overlay's folder. */
  files: Pick<FileOutput, "path" | "content" | "executable">[];
  /** All of the runtime's arguments, those of the request among them. */
  args: string[];
  env?: Record<string, string>;
  /** What the session will not load. It may name more `textFiles` than were asked for. */
  hidden?: Partial<OverlayRequest["unwanted"]>;
  /** Whatever of the request the session will lack. `what` is a phrase, and `why` a sentence. */
  leftOut?: { what: string; why: string }[];
  /** What the user must trust or approve before some of it has any effect. */
  needs?: string[];
}
