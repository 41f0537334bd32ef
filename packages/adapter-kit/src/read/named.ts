import type { Draft, FoundFile } from "@xcaf/core";
import { fileNameOf, globMatcher } from "@xcaf/core/internal";
import { contextAt } from "./files.js";
import { type ReaderPart, Reading } from "./reading.js";

/** Instruction files that some runtime finds by their name alone. */
const WELL_KNOWN = /^(AGENTS|CLAUDE|GEMINI)\.md$/;

/** The entries of a setting that can name a file of the project: no URL, and nothing outside it. */
export const pathsIn = (setting: unknown): string[] =>
  [setting]
    .flat()
    .flatMap((entry) => (typeof entry === "string" ? [entry.trim().replace(/^\.\//, "")] : []))
    .filter((path) => path !== "" && !/^[~/!]|:|(^|\/)\.\.(\/|$)/.test(path));

/** A reader's `named`, from a function that finds the globs in its settings. */
export const namedBy =
  (globsOf: (reading: Reading) => string[]) =>
  (files: FoundFile[]): string[] =>
    globsOf(new Reading(files));

/**
 * The instruction files that match globs from a runtime's settings, as contexts of the whole project. A file that is a
 * resource by its place alone stays that resource: a nested AGENTS.md, or what is in another runtime's folder.
 * `ownFiles` matches those in the runtime's own folder that nothing else reads.
 */
export const namedContexts =
  (globsOf: (reading: Reading) => string[], ownFiles?: RegExp): ReaderPart =>
  (reading) => {
    const matches = globMatcher(globsOf(reading));
    const isFree = (path: string) =>
      ownFiles?.test(path) || !(/(^|\/)\./.test(path) || (path.includes("/") && WELL_KNOWN.test(fileNameOf(path))));
    return reading.files
      .filter(({ path }) => matches(path) && isFree(path))
      .flatMap(({ path }) => contextAt(path)(reading))
      .map((draft): Draft => {
        const name = draft.path
          .replace(/^\.|\.\w+$/g, "")
          .replaceAll("/", "-")
          .toLowerCase();
        return WELL_KNOWN.test(draft.path) ? draft : { ...draft, name };
      });
  };
