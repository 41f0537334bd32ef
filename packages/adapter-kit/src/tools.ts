import { suggest, TOOL_NAMES, unique } from "@xcaf/core/internal";
import type { Spot } from "./notes.js";

/** An entry such as `Read`, `Bash(make:*)` or `mcp__db__query`, taken apart. */
export interface Tool {
  entry: string;
  name: string;
  pattern?: string;
  /** `tool` is unset for all of a server's tools. */
  mcp?: { server: string; tool?: string };
  /** It is one of the language's names, or an MCP tool. */
  known: boolean;
}

const WRITING_TOOLS = ["Write", "Edit", "MultiEdit", "NotebookEdit", "Bash", "PowerShell", "*"];

export function parseTool(entry: string): Tool {
  const [, name = entry, pattern] = /^([^(]+)\((.*)\)$/s.exec(entry) ?? [];
  const [, server, tool] = /^mcp__(.+?)(?:__(.+))?$/.exec(name) ?? [];
  const mcp = server ? { server, tool: tool === "*" ? undefined : tool } : undefined;
  return { entry, name, pattern, mcp, known: mcp !== undefined || TOOL_NAMES.includes(name) };
}

export const canWrite = (entry: string): boolean => WRITING_TOOLS.includes(parseTool(entry).name);

/** The runtime's names for a list of granted tools. One for which `translate` has none is dropped with a note. */
export function translateTools(
  entries: string[],
  translate: (tool: Tool) => string | string[] | undefined,
  spot: Spot,
): string[] {
  const translated = entries.map(parseTool).flatMap((tool, index) => {
    const why = () =>
      tool.known ? "It has no such tool." : `It is not a known tool. ${suggest(tool.name, TOOL_NAMES)}`;
    return translate(tool) ?? spot.below(index).drop(tool.entry, why()) ?? [];
  });
  return unique(translated);
}
