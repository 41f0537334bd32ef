import type { Location } from "../diagnostics/diagnostic.js";
import type { KeyPath } from "../model/kinds.js";
import type { PackSources } from "../model/pack.js";
import type { PackEntry } from "../model/project.js";
import type { ProjectVariables } from "../variables/project-variables.js";

/** What a layer knows of the pack that it comes from. */
export interface Pack extends Omit<PackSources, "files"> {
  entry: PackEntry;
  /** Its entry's `at`, or "" for the project's root. */
  folder: string;
  /** The project has consented to these very files. */
  isAllowed: boolean;
  /** Its own. It sees none of the project's, and no environment. */
  variables: ProjectVariables;
  /** What it has outside its resources that needs consent. */
  otherRisks: Risk[];
  /** Where a key of its entry is written. */
  at(path?: KeyPath): Location | undefined;
}

/** A part of a pack that runs code or grants a right. */
export interface Risk {
  kind: string;
  name: string;
  /** The pack's file that has it. */
  source: string;
  /** Such as "runs commands at a runtime's events". */
  what: string;
  /** The commands, keys or paths themselves. */
  lines: string[];
}

/** A source of a pack as messages name it: by the file that a person would find in the pack. */
export function shownPath({ prefix, madeFrom = {} }: Pick<Pack, "prefix" | "madeFrom">, file: string): string {
  const path = file.slice(prefix.length);
  return Object.hasOwn(madeFrom, path) ? prefix + madeFrom[path] : file;
}
