import { type Diagnostic, isRestriction, type Location } from "../diagnostics/diagnostic.js";
import { projectProblems } from "../diagnostics/project.js";
import type { Project } from "../project/project.js";
import type { TargetNames } from "../project/targets.js";
import { checkTarget } from "./resources.js";

/** One entry of the project's `accept`. */
export interface Acceptance {
  entry: string;
  /** Empty if the entry has neither form. */
  code: string;
  /** As it is written, so it may be an alias. */
  target?: string;
  at(): Location | undefined;
}

export const acceptancesOf = ({ manifest: { accept = [], origin } }: Project): Acceptance[] =>
  accept.map((entry, index) => {
    const [, code = "", target] = /^\s*([^\s:]+)\s*(?::\s*([^\s:]+)\s*)?$/.exec(entry) ?? [];
    return { entry, code, target, at: () => origin?.at(["accept", index]) };
  });

/** The faults that need no build to find. Which codes exist depends on the adapters, so that is checked later. */
export function* checkAccept(project: Project, names: TargetNames): Generator<Diagnostic> {
  for (const { entry, code, target, at } of acceptancesOf(project)) {
    if (code === "") {
      yield projectProblems.ACCEPT_INVALID(at(), entry, "it is not a code", "Write `CODE` or `CODE:target`.");
    } else if (target) yield* checkTarget(at, target, names);
    else if (isRestriction({ code })) {
      const remedy = `Write one entry for each target, such as \`${code}:${project.manifest.targets?.[0] ?? "<target>"}\`.`;
      yield projectProblems.ACCEPT_INVALID(at(), entry, "an unenforced restriction is accepted only by target", remedy);
    }
  }
}
