import type { Diagnostic } from "@xcaf/core";
import { dispatchProblems } from "../diagnostics/problems.js";
import type { Brief } from "./brief.js";

const POINTS_BACK = new RegExp(
  [
    String.raw`\b(as|like) (we |I |you )?(just |already )?(discussed|agreed|mentioned|said|talked about|before)\b`,
    String.raw`\b(the|that|this|those) (\w+ ){1,2}(we|I) (just |already |were |have )?(discussed|discussing|talked about|mentioned|looked at|saw|found|agreed on|worked on)\b`,
    String.raw`\b(mentioned|discussed|described) (earlier|previously|before)\b`,
    String.raw`\b(our|the previous|the earlier|my last) (conversation|discussion|chat|message)\b`,
    String.raw`\bwhere (we|I) left off\b`,
  ].join("|"),
  "i",
);

export interface Spawning {
  /** Such as "Codex". */
  how: string;
  /** The limits of the brief's budget that this runtime can enforce. */
  enforces: { tools?: boolean; turns?: boolean; time?: boolean };
  hasFile(path: string): boolean;
  /** The child is a fork, and so has the conversation so far. */
  hasHistory: boolean;
}

export function pointsBack(brief: Brief): Diagnostic[] {
  return (["task", "role", "done-when", "ground", "body"] as const).flatMap((key) => {
    const [words] = POINTS_BACK.exec(JSON.stringify(brief[key] ?? "").replaceAll("\\n", " ")) ?? [];
    return words ? dispatchProblems.BRIEF_POINTS_BACK(brief.origin.at([key]), words) : [];
  });
}

/** Warns of the usual mistakes in a brief, such as pointing at a file or a conversation that the child lacks. */
export function lint(brief: Brief, { how, enforces, hasFile, hasHistory }: Spawning): Diagnostic[] {
  const { origin, ground, budget = {}, returns } = brief;
  const at = origin.at(["name"]);
  return [
    ...(hasHistory ? [] : pointsBack(brief)),
    ...(ground?.files ?? []).flatMap((path, index) =>
      hasFile(path) ? [] : dispatchProblems.BRIEF_FILE_MISSING(origin.at(["ground", "files", index]), path),
    ),
    ...(returns?.frame || returns?.schema ? [] : [dispatchProblems.BRIEF_NO_FRAME(at)]),
    ...(brief["done-when"] ? [] : [dispatchProblems.BRIEF_NO_STOP(at)]),
    ...(["tools", "turns", "time"] as const).flatMap((key) =>
      budget[key] === undefined || enforces[key]
        ? []
        : dispatchProblems.BUDGET_UNENFORCED(origin.at(["budget", key]), `the budget's ${key}`, how),
    ),
    ...(brief.why ? [] : [dispatchProblems.BRIEF_NO_REASON(at)]),
  ];
}

/** A path may end in a line number, or be a glob, of which only the fixed start can be checked. */
export const fixedPartOf = (path: string): string =>
  path.replace(/(:\d+(-\d+)?|#.*)$/, "").replace(/[^/]*[*?{].*/, "") || ".";
