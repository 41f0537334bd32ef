import { distance } from "fastest-levenshtein";
import { type Diagnostic, suggest } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { projectProblems } from "../diagnostics/project.js";
import type { Manifest } from "../model/kinds.js";
import { TOOL_NAMES } from "../model/settings.js";

const toolOf = (entry: string) => /^([^\s()]+)(?:\(.+\))?$/s.exec(entry)?.[1];

/** A name may end in a wildcard, as `Web*` does. */
function isKnown(tool: string): boolean {
  const [start = "", ...afterWildcards] = tool.split("*");
  if (/^mcp(__.+)?$/.test(tool)) return true;
  return TOOL_NAMES.some((name) => (afterWildcards.length > 0 ? name.startsWith(start) : name === tool));
}

/** A denial with a slip in its name would guard nothing. Any other name may be a tool that is newer than xcaf. */
const isMisspelled = (tool: string) =>
  !isKnown(tool) && TOOL_NAMES.some((name) => distance(name.toLowerCase(), tool.toLowerCase()) <= 1);

/** Whether the language takes this as an entry of `allow`, `ask` or `deny`. */
export function isPermission(entry: string): boolean {
  const tool = toolOf(entry);
  return tool !== undefined && !isMisspelled(tool);
}

export function* checkPermissions(
  settings: Manifest<"settings">,
  agents: Iterable<Manifest<"agent">>,
): Generator<Diagnostic> {
  const { allow = [], deny = [], ask = [] } = settings.permissions ?? {};
  const allowed = new Set(allow);
  for (const [list, entries] of Object.entries({ allow, deny, ask })) {
    for (const [index, entry] of entries.entries()) {
      const at = () => settings.origin.at(["permissions", list, index]);
      const tool = toolOf(entry);
      if (!tool) {
        yield manifestProblems.VALUE_INVALID(at(), entry, "is not a permission", "Write `Tool` or `Tool(pattern)`.");
      } else if (isMisspelled(tool)) {
        yield manifestProblems.VALUE_INVALID(at(), tool, "is not a known tool", suggest(tool, TOOL_NAMES));
      } else if (!isKnown(tool)) {
        yield projectProblems.PERMISSION_TOOL_UNKNOWN(at(), entry);
      } else if (list !== "allow" && allowed.has(entry)) {
        yield projectProblems.PERMISSION_CONFLICT(at(), `"${entry}" is in both allow and ${list}, so ${list} wins`);
      }
    }
  }
  if (settings.name !== "default") return;
  const denied = new Set(deny);
  for (const { name, origin, tools = [] } of agents) {
    for (const tool of tools.filter((entry) => denied.has(entry))) {
      const conflict = `The agent "${name}" needs ${tool}, which the default settings deny`;
      yield projectProblems.PERMISSION_CONFLICT(origin.at(["tools"]), conflict);
    }
  }
}
