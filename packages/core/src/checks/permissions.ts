import { type Diagnostic, suggest } from "../diagnostics/diagnostic.js";
import { manifestProblems } from "../diagnostics/manifest.js";
import { projectProblems } from "../diagnostics/project.js";
import type { Manifest } from "../model/kinds.js";
import { TOOL_NAMES } from "../model/settings.js";

const toolOf = (entry: string) => /^([^\s()]+)(?:\(.+\))?$/s.exec(entry)?.[1];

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
      } else if (!TOOL_NAMES.includes(tool) && !/^mcp(__.+)?$/.test(tool)) {
        yield manifestProblems.VALUE_INVALID(at(), tool, "is not a known tool", suggest(tool, TOOL_NAMES));
      } else if (list !== "allow" && allowed.has(entry)) {
        yield projectProblems.PERMISSION_CONFLICT(at(), `"${entry}" is in both allow and ${list}`);
      }
    }
  }
  if (settings.name !== "default") return;
  const allowedTools = new Set(allow.map(toolOf));
  for (const { name, origin, tools = [], "disallowed-tools": disallowed = [] } of agents) {
    for (const tool of disallowed.filter((entry) => allowedTools.has(entry))) {
      const conflict = `The agent "${name}" disallows ${tool}, which the default settings allow`;
      yield projectProblems.PERMISSION_CONFLICT(origin.at(["disallowed-tools"]), conflict);
    }
    for (const tool of tools.filter((entry) => deny.includes(entry))) {
      const conflict = `The agent "${name}" needs ${tool}, which the default settings deny`;
      yield projectProblems.PERMISSION_CONFLICT(origin.at(["tools"]), conflict);
    }
  }
}
