import type { OutputSurface } from "../adapter/contract.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { projectProblems } from "../diagnostics/project.js";
import { bytesOf } from "../manifest/source-file.js";
import { isRunnerCode } from "../model/hooks.js";
import { describe } from "../model/kinds.js";
import type { Agent, Policy, Rule, Selection, Skill } from "../selection/types.js";
import { getOwn } from "../util/collections.js";
import { globMatcher, patternMatcher } from "./patterns.js";

/** Something that a target will be given: a file, keys of a shared file, or text that the relay sends. */
export interface Delivered {
  path: string;
  surface: OutputSurface;
  text(): string;
  source?: string;
}

type Subject = Agent | Skill | Rule;

const SURFACES_OF: Record<string, OutputSurface[] | undefined> = { settings: ["settings", "hooks"], hook: ["hooks"] };

function fieldOf(subject: Subject, field: string): unknown {
  if (field === "instructions") return subject.body;
  if (field === "origin" || field === "assets") return undefined;
  return getOwn<unknown>({ ...subject }, field === "tools" && subject.kind === "skill" ? "allowed-tools" : field);
}

const entriesOf = (value: unknown): string[] => [value ?? []].flat().map(String).filter(Boolean);

function matcherOf({ match = {} }: Policy, targetNames: string[]): (subject: Subject) => boolean {
  const { "has-tool": tool, "has-field": field, "name-matches": glob, "target-includes": target } = match;
  const nameMatches = glob && globMatcher(glob);
  return (subject) =>
    (!tool || entriesOf(fieldOf(subject, "tools")).includes(tool)) &&
    (!field || entriesOf(fieldOf(subject, field)).length > 0) &&
    (!nameMatches || nameMatches(subject.name)) &&
    (!target || targetNames.includes(target));
}

function unmet(requirement: NonNullable<Policy["require"]>[number], subject: Subject): string | undefined {
  const { field, "is-present": present, "min-length": least, "max-count": most, "one-of": choices } = requirement;
  const entries = entriesOf(fieldOf(subject, field));
  if (present !== undefined && present !== entries.length > 0) return `must ${present ? "" : "not "}have "${field}"`;
  if (least && bytesOf(entries.join("")).length < least) return `needs a "${field}" of at least ${least} bytes`;
  if (most !== undefined && entries.length > most) return `may have at most ${most} "${field}"`;
  if (choices?.length && (entries.length === 0 || !entries.every((entry) => choices.includes(entry)))) {
    return `needs a "${field}" that is one of ${choices.join(", ")}`;
  }
  return undefined;
}

/** The matched text is never quoted: it may be the secret that the policy is there to stop. */
function denierOf({ deny = [] }: Policy): (path: string, text: () => string) => string[] {
  const entries = deny.map((entry) => ({ ...entry, matches: patternMatcher(entry["content-matches"] ?? "") }));
  return (path, read) => {
    const text = entries.length > 0 ? read() : "";
    return entries.flatMap(
      ({ "content-contains": words = [], "content-matches": pattern, "path-contains": part, matches }) => [
        ...words.filter((word) => text.toLowerCase().includes(word.toLowerCase())).map((word) => `contains "${word}"`),
        ...(pattern && matches(text) ? [`matches /${pattern}/`] : []),
        ...(part && path.includes(part) ? [`has "${part}" in its path`] : []),
      ],
    );
  };
}

function* violationsOf(policy: Policy, selection: Selection, delivered: Delivered[], targetNames: string[]) {
  const denied = denierOf(policy);
  const subjects = getOwn<Subject[]>(
    { agent: selection.agents, skill: selection.skills, rule: selection.rules },
    policy.target,
  );
  if (subjects) {
    for (const subject of subjects.filter(matcherOf(policy, targetNames))) {
      const violation = (fault: string, field: string) =>
        projectProblems.POLICY_VIOLATED(subject.origin.at([field]), policy.name, `the ${describe(subject)} ${fault}`);
      for (const requirement of policy.require ?? []) {
        const fault = unmet(requirement, subject);
        if (fault) yield violation(fault, requirement.field);
      }
      for (const fault of denied(subject.origin.files.join("\n"), () => subject.body)) yield violation(fault, "name");
    }
    return;
  }
  const target = policy.match?.["target-includes"];
  if (target && !targetNames.includes(target)) return;
  for (const { path, surface, text, source } of delivered) {
    if (surface === "relay" || isRunnerCode(path) || SURFACES_OF[policy.target]?.includes(surface) === false) continue;
    const at = () => (source ? { file: source } : policy.origin.at(["deny"]));
    for (const fault of denied(path, text))
      yield projectProblems.POLICY_VIOLATED(at(), policy.name, `${path} ${fault}`);
  }
}

export function evaluatePolicies(selection: Selection, delivered: Delivered[], targetNames: string[]): Diagnostic[] {
  return selection.policies.flatMap((policy) => {
    const { severity } = policy;
    if (severity === "off") return [];
    return [...violationsOf(policy, selection, delivered, targetNames)].map((violation) => ({
      ...violation,
      severity,
    }));
  });
}
