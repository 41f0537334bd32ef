import { DECISIONS } from "../render/permissions.js";
import { namesTool } from "../render/rule-patterns.js";
import { parseTool } from "../render/tools.js";
import { commandSubjects } from "./permission-patterns.js";
import { patternsOf } from "./permissions.js";

/** Not `bash`: merged into that key, a grant could move a rule that the project has for the same pattern. */
const AFTER_ALL_RULES = "bash*";

function patternsGranted(entry: string): string[] {
  const tool = parseTool(entry);
  if (tool.name !== "Bash") return [];
  if (!tool.pattern) return ["*"];
  const silently = () => undefined;
  const rule = { ...tool, entry, decision: "allow" as const, missed: silently, widened: silently };
  return commandSubjects(rule, tool.pattern).flatMap(({ pattern }) => pattern ?? []);
}

/**
 * The `permission` that lets the granted commands run, to be merged over those of the project. The last rule that
 * matches wins, so each of the project's restrictions on commands is repeated after the grants.
 */
export function commandGrants(grant: string[], ofProject: unknown[]): Record<string, unknown> {
  const restrictions = ofProject
    .flatMap((permission) => Object.entries(patternsOf(permission)))
    .filter(([tool]) => namesTool(tool, "bash"))
    .flatMap(([, rule]) => Object.entries(patternsOf(rule)))
    .filter(([, decision]) => decision === "ask" || decision === "deny")
    .sort(([, a], [, b]) => DECISIONS.indexOf(a as never) - DECISIONS.indexOf(b as never));
  const granted = grant.flatMap(patternsGranted).map((pattern) => [pattern, "allow"] as const);
  // A restriction on every command outranks each grant, and repeating it would undo the project's exceptions.
  if (granted.length === 0 || restrictions.some(([pattern]) => pattern === "*")) return {};
  const inOrder = new Map<string, unknown>();
  for (const [pattern, decision] of [...granted, ...restrictions]) {
    inOrder.delete(pattern);
    inOrder.set(pattern, decision);
  }
  return { [AFTER_ALL_RULES]: Object.fromEntries(inOrder) };
}
