// A runtime's tool call, as the calls that Claude Code would have made.
import { resolve } from "node:path";
import type { RunnerData } from "../format/data.js";
import type { RunnerTool } from "../format/protocol.js";
import { firstSet, isObject, type JsonObject, objectIn, PATH_KEYS, textOf } from "../format/values.js";
import { mcpNamesOf } from "./mcp-names.js";
import { filesOfPatch, isPatch } from "./patch.js";

export interface TranslatedCall {
  /** The names that it may have in Claude Code, the likeliest first. */
  names: string[];
  input: JsonObject;
  isRemoved?: boolean;
  hits?: RunnerTool["hits"];
  /** The way back for a changed input. There is none for one file of a patch. */
  toRuntime?(input: JsonObject): JsonObject;
}

const renamed = (input: JsonObject, names: Map<string, string>): JsonObject =>
  Object.fromEntries(Object.entries(input).map(([key, value]) => [names.get(key) ?? key, value]));

function translateInput(input: JsonObject, tool: RunnerTool): TranslatedCall[] {
  const pairs = Object.entries(tool.input ?? {}).map(
    ([ours, theirs]) => [ours, firstSet(input, theirs) ?? [theirs].flat()[0] ?? ours] as const,
  );
  const translated = renamed(input, new Map(pairs.map(([ours, theirs]) => [theirs, ours])));
  const call = { names: [tool.name].flat(), input: translated, hits: tool.hits };
  const { path } = translated;
  if (Array.isArray(path) && path.length > 0)
    return path.map((one) => ({ ...call, input: { ...translated, path: one } }));
  return [{ ...call, toRuntime: (changed) => renamed(changed, new Map(pairs)) }];
}

function callsOfTool(tool: RunnerTool, written: unknown, input: JsonObject): TranslatedCall[] {
  // An edit of one file may have a patch as its text.
  const namesFile = firstSet(input, tool.input?.file_path ?? "file_path");
  const patch = tool.takesPatch && !namesFile ? [...Object.values(input), written].find(isPatch) : undefined;
  const files = patch ? filesOfPatch(patch) : [];
  if (files.length > 0) return files.map(({ name, ...file }) => ({ names: [name], ...file }));
  const list = tool.each && input[tool.each];
  if (!Array.isArray(list) || list.length === 0) return translateInput(input, tool);
  const { [tool.each ?? ""]: _list, ...shared } = input;
  return list
    .flatMap((item) => translateInput({ ...shared, ...Object(item) }, tool))
    .map((call) => ({ ...call, toRuntime: undefined }));
}

/** Claude Code's paths are always absolute. */
function withAbsolutePaths(call: TranslatedCall, cwd: string): TranslatedCall {
  const paths = PATH_KEYS.flatMap((key) =>
    textOf(call.input[key]) ? [[key, resolve(cwd, `${call.input[key]}`)]] : [],
  );
  return { ...call, input: { ...call.input, ...Object.fromEntries(paths) } };
}

/** `payload` has Claude Code's keys, and still the runtime's tool. */
export function callsOf(payload: JsonObject, cwd: string, data: RunnerData): TranslatedCall[] {
  const { tool_name: name, tool_input: written, mcp_server: server } = payload;
  if (typeof name !== "string") throw new Error("its input names no tool");
  const input = isObject(written) ? written : (objectIn(`${written}`) ?? {});
  const tool = !server && Object.hasOwn(data.protocol.tools, name) ? data.protocol.tools[name] : undefined;
  if (tool) return callsOfTool(tool, written, input).map((call) => withAbsolutePaths(call, cwd));
  return [{ names: [...mcpNamesOf(name, textOf(server), data), name], input, toRuntime: (changed) => changed }];
}
