// Finds the entries of the project's `accept` that can have no effect.

import type { Diagnostic } from "@xcaf/core";
import {
  type Acceptance,
  acceptancesOf,
  buildProblems,
  isRestriction,
  manifestProblems,
  once,
  packProblems,
  personalProblems,
  projectProblems,
  referenceProblems,
  severitiesIn,
  suggest,
  unique,
} from "@xcaf/core/internal";
import { gitignoreProblems } from "../diagnostics/gitignore.js";
import { homeProblems } from "../diagnostics/home.js";
import { packSourceProblems } from "../diagnostics/pack-sources.js";
import { workspaceProblems } from "../diagnostics/problems.js";
import { scopeProblems } from "../diagnostics/scopes.js";
import type { BuiltIn } from "../disk/host.js";
import type { Workspace } from "../sources/open.js";

type Sources = Pick<Workspace, "project" | "catalog">;

/** The codes of the notes that the kit and the built-in adapters make. An outside adapter may have any others. */
export const ADAPTER_CODES = [
  "VALUE_DROPPED",
  "VALUE_CHANGED",
  "RELAY_DISABLED",
  "PLACEHOLDER_UNSUPPORTED",
  "PLACEHOLDER_UNESCAPED",
  "PLACEHOLDER_UNTRANSLATED",
  "SERVER_EDITOR_ONLY",
];

/** Errors in the catalogues that a policy's `severity`, or a plain switch, gives as warnings. */
const SOMETIMES_WARNINGS = ["POLICY_VIOLATED", "RELAY_NOT_RUN"];

/** They say what one session will lack, which may be a guard, so `start` and `dispatch` give them every time. */
const OF_A_LAUNCH = /^(OVERLAY_|START_NOT_SERVED$)/;

const ownCodes = once(
  () =>
    new Map([
      ...severitiesIn(
        manifestProblems,
        projectProblems,
        buildProblems,
        referenceProblems,
        packProblems,
        personalProblems,
        workspaceProblems,
        scopeProblems,
        packSourceProblems,
        homeProblems,
        gitignoreProblems,
      ),
      ...[...ADAPTER_CODES, ...SOMETIMES_WARNINGS].map((code) => [code, "warning"] as const),
    ]),
);

/** Whether the project can use an adapter that the caller did not bring, whose codes are known only by its warnings. */
export const hasOutsideAdapters = ({ project, catalog }: Sources, builtIns: BuiltIn[] = []): boolean =>
  Boolean(project.manifest.adapters?.length) ||
  [...catalog.names.values()].some((id) => !builtIns.some((builtIn) => builtIn.id === id));

type Objection = [why: string, remedy: string];

function whyUnknown(code: string, found: Diagnostic[]): Objection {
  const given = found.flatMap((each) => (each.severity === "warning" ? each.code : []));
  const own = [...ownCodes()].flatMap(([each, severity]) => (severity === "warning" ? each : []));
  return ["no warning of a build has that code", suggest(code, unique([...given, ...own]))];
}

/** Why an entry with a code that exists has no effect, if it has none. `alike` are the diagnostics with that code. */
function whyIgnored({ code, target }: Acceptance, alike: Diagnostic[]): Objection | undefined {
  const severities = [ownCodes().get(code) ?? [], alike.map(({ severity }) => severity)].flat();
  if (severities.every((severity) => severity === "error"))
    return ["it is an error, and only a warning can be accepted", "Remove the entry."];
  if (OF_A_LAUNCH.test(code)) return ["`start` gives that warning every time", "Remove the entry."];
  if (alike.length === 0) return undefined;
  if (!target && alike.every(isRestriction))
    return ["an unenforced restriction is accepted only by target", `Write \`${code}:${alike[0]?.target}\`.`];
  if (target && alike.every((diagnostic) => !diagnostic.target))
    return ["that warning is not about one target", `Write \`${code}\`.`];
  return undefined;
}

/**
 * Warns of each entry that can have no effect. `knowsEveryCode`: a code that is neither xcaf's own nor among `found`
 * is no adapter's either.
 */
export function checkAccepted(found: Diagnostic[], { project }: Sources, knowsEveryCode: boolean): Diagnostic[] {
  // Core has an error for the entries that this leaves out.
  const acceptances = acceptancesOf(project).filter(({ code, target }) => code && (target || !isRestriction({ code })));
  return acceptances.flatMap((acceptance) => {
    const { entry, code, at } = acceptance;
    const alike = found.filter((diagnostic) => diagnostic.code === code);
    const isUnknown = alike.length === 0 && !ownCodes().has(code);
    if (isUnknown && !knowsEveryCode) return [];
    const ignored = isUnknown ? whyUnknown(code, found) : whyIgnored(acceptance, alike);
    return ignored ? projectProblems.ACCEPT_IGNORED(at(), entry, ...ignored) : [];
  });
}
