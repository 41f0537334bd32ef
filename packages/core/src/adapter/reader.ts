import type { PackForm } from "./pack-form.js";

export interface FoundFile {
  /** From the project's root, with `/`. */
  path: string;
  content: Uint8Array;
  executable?: boolean;
}

/**
 * A resource as a runtime's file has it. `fields` need only be a best effort: import renders them again, and puts
 * whatever differs from the original under `native`.
 */
export interface Draft {
  kind: "agent" | "skill" | "command" | "rule" | "context" | "mcp" | "hooks" | "settings" | "memory";
  name: string;
  /** In the language's keys. */
  fields: Record<string, unknown>;
  body?: string;
  /** For a command: its body with its placeholders left in the runtime's syntax. */
  untranslated?: string;
  path: string;
  /**
   * For a part of a JSON or TOML file. A server's `key` leads to its `value`. A hooks draft is one entry of the array at
   * `key`. Settings have no key, and their `value` is what the other drafts leave.
   */
  part?: { key: string[]; value: unknown };
  /** `path` is where each was found, and `as` is its place among the resource's artifacts. */
  assets?: (FoundFile & { as: string })[];
  /** Other runtimes use this file too, so it does not show that this one is in use. */
  shared?: boolean;
}

export interface LeftAlone {
  path: string;
  why: string;
}

/** How a runtime's files become resources. */
export interface Reader {
  /** Globs for all of the runtime's files. One that is in its folder, and in no draft, is passed through. */
  paths: string[];
  /** Globs from the root for more files, which the runtime's settings name. `files` are those at `paths`. Pure. */
  named?(files: FoundFile[]): string[];
  /** Pure. */
  read(files: FoundFile[]): { drafts: Draft[]; leftAlone?: LeftAlone[] };
  /** The layouts of its plugins, each mapped to the paths that `read` reads. */
  packForms?: PackForm[];
  /** For `import --global`. Left out, the runtime's user level is not imported. */
  global?: GlobalReader;
}

/**
 * How a runtime's user-level files become resources. Its folder also holds credentials and history, so `paths` are an
 * allow-list: globs of the usual paths from the home folder, outside of which nothing is listed or read.
 */
export interface GlobalReader extends Pick<Reader, "paths" | "read"> {
  /** Folders among those paths that the runtime fills itself. */
  skips?: string[];
  /** For a JSON file that is mostly state, by its path: the only top-level keys that are config. */
  onlyKeys?: Record<string, string[]>;
}
