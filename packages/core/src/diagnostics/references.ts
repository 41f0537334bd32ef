import { catalogue } from "./diagnostic.js";

/** Links and imports in a text, and files that were imported from a runtime. */
export const referenceProblems = catalogue({
  REFERENCE_BROKEN: [
    "warning",
    (kind: string, path: string, what: string) => [
      `The ${kind} ${path} in the ${what} leads to no file.`,
      "Correct the path. If it is only an example, put it in backticks.",
    ],
  ],
  IMPORT_NOT_EXPANDED: [
    "warning",
    (runtime: string, path: string, what: string, why: string, remedy: string) => [
      `${runtime} is not sent the text of ${path}, which the ${what} imports: ${why}.`,
      remedy,
    ],
  ],
  CONTEXT_CHOSEN: [
    "warning",
    (runtime: string, taken: string[], left: string[]) => [
      `For ${runtime}, xcaf takes the text of ${taken.join(" and ")}, and not that of ${left.join(" or ")}.`,
      "To give it this one instead, add it to the other context's `except`. To give it both, name it in this one's `targets`.",
    ],
  ],
  SCOPED_TEXT_ALWAYS_LOADED: [
    "warning",
    (runtime: string, count: number, kilobytes: number, files: string[]) => [
      `${runtime} loads ${count} scoped rules and contexts (${kilobytes} KB) in every session, from ${files.join(" and ")}.`,
      "Turn the long ones into skills, or leave them out for this target with `except`.",
    ],
  ],
  FILE_SHARED: [
    "warning",
    (runtime: string, what: string, path: string, others: string[]) => [
      `${runtime} gets the ${what} from ${path} as it is written for ${others.join(", ")}, and its own version would differ.`,
      "To give it its own, set an `output` for one of these targets, or replace the symbolic link if there is one.",
    ],
  ],
});
