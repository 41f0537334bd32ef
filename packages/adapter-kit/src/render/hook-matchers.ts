// A matcher in a runtime's own tool names, for hooks that do not go through the runner.
import { getOwn, TOOL_NAMES, unique } from "@xcaf/core/internal";
import { isToolEvent, matcherTakes } from "@xcaf/runner/internal";
import type { HookDialect } from "./hooks.js";
import { type Tool, type ToolNames, translateTools } from "./tools.js";

/** Splits at each `|` that is outside brackets. */
function splitAlternatives(pattern: string): string[] {
  const alternatives = [""];
  let depth = 0;
  for (const [token] of pattern.matchAll(/\\.|\[(?:\\.|[^\]\\])*\]|./gs)) {
    depth += Number(token === "(") - Number(token === ")");
    if (depth < 0) return [];
    alternatives.push(...(token === "|" && depth === 0 ? [""] : [alternatives.pop() + token]));
  }
  return alternatives;
}

/** The alternatives of a matcher such as `^(Edit|Write)$|mcp__db__(drop|delete)`, without their anchors. */
export function alternativesOf(matcher: string): string[] {
  return splitAlternatives(matcher).flatMap((written) => {
    const bare = written.trim().replace(/^\^|(?<!\\)\$$/g, "");
    const inside = alternativesOf(/^\((?:\?:)?(.+)\)$/s.exec(bare)?.[1] ?? ")");
    return inside.length > 0 ? inside : /^[\w, -]+$/.test(bare) ? bare.split(/\s*,\s*/) : bare;
  });
}

/** The patterns for the server and the tool, if an alternative is for MCP tools. */
export function mcpPatternsOf(alternative: string): { server: string; tool: string } | undefined {
  const [, server, tool] = /^mcp__(.+?)(?:__(.+))?$/s.exec(alternative) ?? [];
  return server ? { server, tool: !tool || tool === "*" ? ".*" : tool } : undefined;
}

/** A dialect's `matcher` that translates each tool of `Edit|Write`. A group whose tools are all unknown is left out. */
export const toolMatcher =
  (tools: ToolNames): NonNullable<HookDialect["matcher"]> =>
  (matcher, event, spot) => {
    if (!isToolEvent(event)) return matcher;
    if (matcher === "*" || matcher === ".*") return ".*";
    function translate({ entry }: Tool) {
      const mcp = mcpPatternsOf(entry);
      if (mcp) return tools.mcp?.(mcp.server, mcp.tool);
      const taken = TOOL_NAMES.filter((name) => matcherTakes(entry, name));
      const names = getOwn(tools.names, entry) ?? unique(taken.flatMap((name) => getOwn(tools.names, name) ?? []));
      return names.length > 0 ? names : undefined;
    }
    return translateTools(alternativesOf(matcher), translate, spot).join("|") || undefined;
  };
