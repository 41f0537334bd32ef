// The permission rules that the runner enforces for a runtime that has none of its own, and runs each call unasked.
import { unique } from "@xcaf/core/internal";
import type { RunnerProtocol } from "@xcaf/runner/internal";
import { type Rendering, spotOf } from "./notes.js";
import { isPathDenial } from "./path-denials.js";
import { type PermissionRule, permissionRules } from "./permissions.js";
import { commandPattern, namesTool } from "./rule-patterns.js";

/** The tools whose patterns the runner can compare with a call. */
const TAKE_PATTERNS = ["Bash", "Read", "Edit", "WebFetch", "Agent", "Task", "Skill"];

/** The runtime's tools that a rule's name covers, each by the first of its names, which the runner goes by. */
const toolsNamedBy = (name: string, { tools }: RunnerProtocol): string[] =>
  Object.values(tools)
    .map((tool) => [tool.name].flat())
    .filter((names) => names.some((each) => namesTool(name, each)))
    .flatMap((names) => names.slice(0, 1));

/** One rule as the runner's data has it. One that the runner cannot enforce gets a note. */
function entriesOf(rule: PermissionRule, protocol: RunnerProtocol): string[] {
  const { name, pattern, decision } = rule;
  if (decision === "allow" || isPathDenial(rule, decision)) return [];
  const tools = name.startsWith("mcp__") ? [name] : toolsNamedBy(name, protocol);
  if (name === "Skill" && tools.length === 0) return rule.missed("It loads a skill by reading its file.") ?? [];
  // A tool that the runtime lacks cannot be called.
  if (tools.length === 0) return [];
  const canAsk = protocol.events.some(({ event, replies }) => event === "PreToolUse" && replies?.ask);
  if (decision === "ask" && !canAsk) return rule.missed("It cannot be made to ask.") ?? [];
  if (!pattern) return name === "*" ? [...tools, "mcp__*"] : tools;
  if (name === "Bash" && commandPattern(pattern).isCompound)
    return rule.missed("Each command of a line is checked alone.") ?? [];
  return TAKE_PATTERNS.includes(name) ? tools.map((tool) => `${tool}(${pattern})`) : (rule.missed() ?? []);
}

/** The settings' `ask` rules, and their `deny` rules but those for files, which `pathDenialsOf` has. */
export function rulesForRunner(rendering: Rendering, protocol: RunnerProtocol): Record<"deny" | "ask", string[]> {
  const { settings } = rendering.input;
  const rules = settings?.permissions
    ? permissionRules(settings.permissions, spotOf(rendering, settings, ["permissions"]))
    : [];
  const entriesUnder = (decision: string) =>
    unique(rules.filter((rule) => rule.decision === decision).flatMap((rule) => entriesOf(rule, protocol)));
  return { ask: entriesUnder("ask"), deny: entriesUnder("deny") };
}
