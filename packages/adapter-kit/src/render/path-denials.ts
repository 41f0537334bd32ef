import type { RunnerProtocol } from "@xcaf/runner/internal";
import { type Rendering, spotOf } from "./notes.js";
import { parseTool, type Tool } from "./tools.js";

const FILE_TOOLS = ["Read", "Edit", "Write", "MultiEdit", "NotebookEdit"];

/** A rule that the runner enforces for a runtime that has none of its own, such as `Read(.env)` under `deny`. */
export const isPathDenial = ({ name }: Tool, decision: string): boolean =>
  decision === "deny" && FILE_TOOLS.includes(name);

/** Whether the runner can take hits out of a search's result. */
export const filtersSearches = ({ events }: RunnerProtocol): boolean =>
  events.some(({ event, replies }) => event === "PostToolUse" && replies?.result);

function whyWeaker({ name, pattern }: Tool, protocol: RunnerProtocol): string | undefined {
  if (pattern && pattern !== "*" && name !== "Read" && name !== "Edit")
    return `As in Claude Code, only Read and Edit rules take a path. Write Edit(${pattern}).`;
  if (name !== "Read" || pattern?.startsWith("!")) return undefined;
  if (protocol.readsByShell) return "It reads files through its shell, which the rule does not cover.";
  const searches = Object.values(protocol.tools).some((tool) => tool.name === "Grep");
  return pattern && searches && !filtersSearches(protocol)
    ? "A search of a folder above the file still shows its lines."
    : undefined;
}

/** The settings' rules that the runner is to enforce, with a note on each that it cannot enforce in full. */
export function pathDenialsOf(rendering: Rendering, protocol: RunnerProtocol): string[] {
  const { settings } = rendering.input;
  if (!settings) return [];
  return (settings.permissions?.deny ?? []).filter((entry, index) => {
    const tool = parseTool(entry);
    if (!isPathDenial(tool, "deny")) return false;
    const why = whyWeaker(tool, protocol);
    if (why) spotOf(rendering, settings, ["permissions", "deny", index]).unenforced(`${entry}: ${why}`);
    return !why || tool.name === "Read";
  });
}
