import type { RunnerData } from "../format/data.js";

/** Runtimes replace the characters that their model's API refuses in a name, and not all the same ones. */
const folded = (name: string) => name.replace(/[^A-Za-z0-9]/g, "_");

/** Every way to read `rest` as a server and a tool, the shortest server first. */
function splitsOf(rest: string, separator: string): { server: string; tool: string }[] {
  const parts = rest.split(separator);
  return parts.slice(1).map((_, index) => ({
    server: parts.slice(0, index + 1).join(separator),
    tool: parts.slice(index + 1).join(separator),
  }));
}

/**
 * Claude Code's names for what may be an MCP tool, the likeliest first. There are several where the runtime's name does
 * not show the server, or where it ends, and the project names no server that fits.
 */
export function mcpNamesOf(name: string, server: string | undefined, { protocol, mcpNames }: RunnerData): string[] {
  const spelled = (full: string) => mcpNames.find((known) => folded(known) === folded(full));
  const fullName = (split: { server: string; tool: string }) =>
    spelled(`mcp__${split.server}__${split.tool}`) ??
    `${spelled(`mcp__${split.server}`) ?? `mcp__${split.server.replace(/[^\w-]/g, "_")}`}__${split.tool}`;
  if (server) return [fullName({ server, tool: name })];

  for (const { prefix, separator } of protocol.mcp ?? []) {
    if (!name.startsWith(prefix)) continue;
    const rest = name.slice(prefix.length);
    const servers = mcpNames.map((known) => known.slice("mcp__".length)).filter((known) => !known.includes("__"));
    if (!separator) return [...servers, "unknown"].map((each) => fullName({ server: each, tool: rest }));
    const splits = splitsOf(rest, separator);
    const known = splits.filter((split) => spelled(`mcp__${split.server}`)).slice(-1);
    if (splits.length > 0) return (known.length > 0 ? known : splits).map(fullName);
  }
  return [];
}
