import type { Agent } from "@xcaf/core";
import { getOwn, groupBy, isRecord, mapValues, splitTools, suggest, TOOL_NAMES, unique } from "@xcaf/core/internal";
import type { Fields } from "./fields.js";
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

/** A runtime's names for the language's tools. */
export interface ToolNames {
  names: Record<string, string[]>;
  /** `tool` is `*` for all of a server's. */
  mcp?(server: string, tool: string): string;
  /** One name for all MCP tools. Left out, each selected server is named. */
  everyServer?: string;
  /** For import: the language's names for one of the runtime's, where `names` does not give them. */
  read?(name: string): string[] | undefined;
}

/** Builds `names` from the runtime's side: each of its tools, with the language's names that it stands for. */
export function toolNames(byRuntime: Record<string, string>): ToolNames["names"] {
  const pairs = Object.entries(byRuntime).flatMap(([theirs, ours]) =>
    ours.split(" ").map((name) => ({ name, theirs })),
  );
  return mapValues(Object.fromEntries(groupBy(pairs, ({ name }) => name)), (group) =>
    group.map(({ theirs }) => theirs),
  );
}

/** The language's name for each of a runtime's tools that has one. */
export function languageNames(listed: unknown, { names }: ToolNames): string[] {
  const nameOf = (theirs: unknown) => {
    const fitting = Object.keys(names).filter(
      (name) => TOOL_NAMES.includes(name) && names[name]?.includes(`${theirs}`),
    );
    return (
      fitting.find((name) => names[name]?.length === 1) ??
      fitting[0] ??
      (TOOL_NAMES.includes(`${theirs}`) || theirs === "*" ? `${theirs}` : [])
    );
  };
  return unique([splitTools(listed)].flat().flatMap(nameOf));
}

/** The same, but a name with no meaning in the language stays as it is, so that each other target warns of it. */
const importedNames = (listed: unknown, tools: ToolNames): string[] =>
  unique(
    [splitTools(listed)].flat().flatMap((each) => {
      const known = tools.read?.(`${each}`) ?? languageNames([each], tools);
      return known.length > 0 ? known : `${each}`;
    }),
  );

export const READING_TOOLS = ["Read", "Grep", "Glob"];

/**
 * What `tools`, `readonly` and `disallowed-tools` leave an agent, in the runtime's names. Undefined if it is not
 * restricted. Where one of the runtime's tools stands for several, denying any of them denies it.
 */
export function grantedTools({ names, mcp, everyServer }: ToolNames, spot: Spot<Agent>): string[] | undefined {
  const { tools, readonly, "disallowed-tools": disallowed = [] } = spot.resource;
  const servers = everyServer ? [everyServer] : spot.input.mcp.flatMap(({ name }) => mcp?.(name, "*") ?? []);
  const everything = [...Object.values(names).flat(), ...servers];
  const translate = (tool: Tool) =>
    tool.entry === "*"
      ? everything
      : tool.mcp
        ? mcp?.(tool.mcp.server, tool.mcp.tool ?? "*")
        : getOwn(names, tool.name);
  const listed = tools ?? (readonly ? READING_TOOLS : undefined);
  const denials = disallowed.map(parseTool);
  if (!listed && denials.length === 0) return undefined;

  const granted = listed ? translateTools(listed, translate, spot.beside("tools")) : unique(everything);
  for (const { entry } of (listed ?? []).map(parseTool).filter(({ pattern }) => pattern && pattern !== "*")) {
    spot.beside("tools").unenforced(`${entry} grants the whole tool.`);
  }
  for (const tool of denials) {
    const wider = tool.mcp ? [everyServer, tool.mcp.tool && mcp?.(tool.mcp.server, "*")] : [];
    const isInsideGrant = wider.some((name) => name && granted.includes(name));
    if (tool.pattern || !tool.known || isInsideGrant)
      spot.beside("disallowed-tools").unenforced(`It cannot deny ${tool.entry}.`);
  }
  checkReadonly(spot.beside("readonly"));
  const denied = denials.flatMap((tool) => (tool.pattern ? [] : (translate(tool) ?? [])));
  return granted.filter((name) => !denied.includes(name));
}

/** An agent's own list of tools wins over `readonly`. */
export function checkReadonly(spot: Spot<Agent>): undefined {
  const { readonly, tools = [], "disallowed-tools": disallowed } = spot.resource;
  const writers = readonly ? tools.filter((tool) => canWrite(tool) && !disallowed?.includes(tool)) : [];
  return writers.length > 0 ? spot.unenforced(`Its tools include ${writers.join(", ")}.`) : undefined;
}

/** The three keys that restrict an agent, for a runtime that takes one list. `shape` returns the keys to write. */
export function toolFields(tools: ToolNames, shape: (granted: string[], spot: Spot<Agent>) => object): Fields<Agent> {
  const write = (_: unknown, spot: Spot<Agent>) => {
    const { native, readonly, "disallowed-tools": disallowed } = spot.resource;
    // What `native` replaces is not translated, so it draws no notes.
    if (Array.isArray(native.tools) && !readonly && !disallowed) return undefined;
    const granted = grantedTools(tools, spot);
    return granted && shape(granted, spot);
  };
  return {
    tools: {
      write,
      read: (_, keys) =>
        keys.tools === undefined || isRecord(keys.tools) ? undefined : importedNames(keys.tools, tools),
    },
    readonly: { write, emulated: "The agent gets only the tools that read." },
    "disallowed-tools": { write, emulated: "The agent gets the other tools by name." },
  };
}
