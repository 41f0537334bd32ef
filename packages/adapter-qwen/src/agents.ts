import {
  type Agent,
  type Fields,
  fileOf,
  geminiFamily,
  grantedTools,
  hookGroups,
  markdown,
  modelField,
  oneOf,
  parseTool,
  positive,
  type Rendering,
  SKILLS_BY_NAME,
  type Spot,
  serverConfig,
  splitTools,
  toolFields,
  writeFields,
} from "@xcaf/adapter-kit";
import { hookDialect } from "./hooks.js";
import { HOOK_CONTEXT } from "./relay.js";
import { mcpDialect, models } from "./resources.js";
import { mcpNameOf, tools } from "./tools.js";

const RESERVED_NAME = /^(.?|self|system|user|model|tool|config|default|main)$/iu;
const MOST_NAME_CHARS = 50;
const LEAST_PROMPT_CHARS = 10;
const UNKNOWN_PLACEHOLDER = /\$\{(?!(?:task_prompt|hook_context)\})([a-zA-Z_]\w*)\}/g;

/** What ends a prompt that needs the placeholder. The tags tell it from one that the user wrote. */
export const PROMPT_ENDING = `\n\n<hook-context>${HOOK_CONTEXT}</hook-context>`;

/** An empty list of tools would stand for all of them. */
export const NO_TOOL = "none";

/** Qwen Code skips an agent of any other name in silence. */
function acceptedName(name: string): string {
  const slug = name
    .replace(/[^\p{L}\p{N}_-]+/gu, "-")
    .slice(0, MOST_NAME_CHARS)
    .replace(/^[_-]+|[_-]+$/g, "");
  return RESERVED_NAME.test(slug) ? `${slug || "an"}-agent` : slug;
}

function allowedTools(_: unknown, spot: Spot<Agent>) {
  const { tools: listed, readonly, skills, native } = spot.resource;
  if (Array.isArray(native.tools) && !readonly) return undefined;
  if (listed?.includes("*") && !readonly) return undefined;
  // What is denied has a key of its own.
  const granted = grantedTools(tools, { ...spot, resource: { ...spot.resource, "disallowed-tools": undefined } });
  if (!granted) return undefined;
  function isFound(name: string): boolean {
    const tool = parseTool(name);
    if (!tool.mcp || (!name.includes("*") && mcpNameOf(tool, spot.input) === name)) return true;
    const why =
      "It grants an MCP tool only by its whole name, on a server whose name has only letters, digits, _ and -.";
    return spot.beside("tools").drop(name.replace(/__\*$/, ""), why) ?? false;
  }
  const names = new Set([...granted.filter(isFound), ...(skills?.length ? ["skill"] : [])]);
  return { tools: names.size > 0 ? [...names] : [NO_TOOL] };
}

function deniedTools(entries: string[], spot: Spot): string[] | undefined {
  const denied = entries.map(parseTool).flatMap((tool) => {
    const { entry, name, pattern, mcp, known } = tool;
    const own = mcp ? [mcpNameOf(tool, spot.input)] : Object.hasOwn(tools.names, name) && tools.names[name];
    if ((pattern && pattern !== "*") || !(own || known)) return spot.unenforced(`It cannot deny ${entry}.`) ?? [];
    // Its monitor runs shell commands too.
    return own ? [...own, ...(name === "Bash" ? ["monitor"] : [])] : [];
  });
  return denied.length > 0 ? [...new Set(denied)] : undefined;
}

const { read: readTools } = toolFields(tools, () => ({})).tools as { read(value: unknown, keys: object): unknown };

const languageTools = (listed: unknown, ...without: string[]) =>
  readTools(listed, { tools: [splitTools(listed)].flat().filter((name) => !without.includes(`${name}`)) });

export const agentFields: Fields<Agent> = {
  name: {
    key: "name",
    write(name, spot) {
      const accepted = acceptedName(name);
      if (accepted !== name) spot.warn(`The agent is called "${accepted}" there.`);
      return accepted;
    },
  },
  description: "description",
  model: modelField("model", models),
  "max-turns": positive("maxTurns"),
  tools: {
    write: allowedTools,
    read: (_, keys) => (Object(keys.tools).length > 0 ? languageTools(keys.tools, NO_TOOL) : undefined),
  },
  readonly: { write: allowedTools, emulated: "The agent gets only the tools that read." },
  "disallowed-tools": {
    key: "disallowedTools",
    write: deniedTools,
    read: (listed) => languageTools(listed, ...(`${listed}`.includes("run_shell_command") ? ["monitor"] : [])),
  },
  skills: SKILLS_BY_NAME,
  "permission-mode": {
    key: "permissionMode",
    write(mode, spot) {
      if (mode === "auto") return spot.drop(mode, "It would approve every edit with no check.");
      if (mode === "dontAsk") spot.warn("It asks, where Claude Code would refuse.");
      return oneOf("", ["default", "acceptEdits", "plan", "dontAsk", "bypassPermissions"]).write(mode, spot);
    },
    read: (mode) => mode,
  },
  background: "background",
  color: oneOf("color", ["red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan"]),
  hooks: {
    key: "hooks",
    write(events, spot) {
      // The runner serves only the session's hooks.
      const written = hookGroups(events, { ...hookDialect, usesRunner: false }, spot);
      if (Object.keys(written).length === 0) return undefined;
      spot.warn("While the agent runs, they fire for every agent of the session.");
      return written;
    },
    read: () => undefined,
  },
  "mcp-servers": {
    write(servers, spot) {
      const entries = Object.entries(servers).flatMap(([name, server]) => {
        const config = serverConfig(server, server.native?.qwen ?? {}, mcpDialect, spot.below(name));
        if (/\$\{\w+\}/.test(JSON.stringify(config) ?? ""))
          spot.below(name).warn("It does not expand a variable in an agent's own server.");
        return config ? [[name, config]] : [];
      });
      return entries.length > 0 ? { mcpServers: Object.fromEntries(entries) } : undefined;
    },
  },
};

function promptFor(agent: Agent, rendering: Rendering): string {
  const { relay, hooks } = rendering.input;
  const prompt = geminiFamily.agentPrompt(rendering, agent, UNKNOWN_PLACEHOLDER);
  const takesHookText = relay !== undefined || hooks?.events?.SubagentStart !== undefined;
  // It skips an agent whose prompt is too short.
  const needsEnding = takesHookText || prompt.trim().length < LEAST_PROMPT_CHARS;
  return needsEnding && !prompt.includes(HOOK_CONTEXT) ? prompt + PROMPT_ENDING : prompt;
}

export const agentFiles = (rendering: Rendering) =>
  rendering.input.agents.map((agent) => {
    const content = markdown(writeFields(agentFields, agent, rendering), promptFor(agent, rendering));
    return fileOf(agent, "agent", `.qwen/agents/${agent.name}.md`, content);
  });
