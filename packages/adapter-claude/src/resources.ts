import {
  type Agent,
  type Command,
  checkReadonly,
  type Fields,
  hookGroups,
  listOf,
  type Models,
  modelField,
  oneOf,
  parseTool,
  positive,
  providerKeys,
  READING_TOOLS,
  type Rule,
  type Skill,
  type Spot,
  serverConfig,
  splitTools,
  translateTools,
} from "@xcaf/adapter-kit";
import { hookDialect } from "./hooks.js";
import { deniedTools, mcpDialect } from "./mcp.js";

export const models: Models = {
  aliases: { flagship: "opus", balanced: "sonnet", fast: "haiku" },
  accepts: /^((opus|sonnet|haiku|fable)(\[1m\])?|inherit|claude-.+)$/,
};

export const PERMISSION_MODES = ["default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"];

const knownTools = (tools: string[], spot: Spot) =>
  translateTools(tools, ({ entry, known }) => (known || entry === "*" ? entry : undefined), spot);

const unlessEmpty = <T extends object>(value: T) => (Object.keys(value).length > 0 ? value : undefined);

/** All that an agent is denied. Memory comes with Write and Edit, whatever `tools` lists, so those are taken back. */
function denials(agent: Agent): string[] | undefined {
  const { memory, readonly, tools = readonly ? READING_TOOLS : ["*"] } = agent;
  const isGranted = (name: string) => tools.some((entry) => [name, "*"].includes(parseTool(entry).name));
  const withMemory = memory?.length ? ["Write", "Edit"].filter((name) => !isGranted(name)) : [];
  const ofServers = Object.entries(agent["mcp-servers"] ?? {}).flatMap(([name, server]) => deniedTools(name, server));
  return unlessEmpty([...new Set([...(agent["disallowed-tools"] ?? []), ...ofServers, ...withMemory])]);
}

export const agentFields: Fields<Agent> = {
  name: "name",
  description: "description",
  effort: "effort",
  "max-turns": positive("maxTurns"),
  tools: { key: "tools", write: knownTools, read: splitTools },
  readonly: {
    key: "tools",
    emulated: "The agent gets only the tools that read.",
    write: (readonly, spot) => (readonly && !spot.resource.tools ? READING_TOOLS : checkReadonly(spot)),
  },
  "disallowed-tools": {
    key: "disallowedTools",
    read: splitTools,
    // An unknown name stays: it may be a newer tool, and to drop it would lift the restriction.
    write(tools, spot) {
      for (const tool of tools.filter((entry) => !parseTool(entry).known))
        spot.unenforced(`"${tool}" is not a known tool.`);
      return unlessEmpty(tools);
    },
  },
  skills: listOf("skills"),
  model: modelField("model", models),
  "permission-mode": oneOf("permissionMode", PERMISSION_MODES),
  background: "background",
  isolation: {
    read: (_, keys) => keys.isolation,
    write: (mode, spot) => (mode === "none" ? undefined : { isolation: oneOf("", ["worktree"]).write(mode, spot) }),
  },
  memory: {
    read: (_, keys) => keys.memory,
    write(scopes, spot) {
      const memory = scopes[0] && oneOf("", ["user", "project", "local"]).write(scopes.join(), spot);
      return memory ? { memory, disallowedTools: denials(spot.resource) } : undefined;
    },
  },
  color: "color",
  "initial-prompt": "initialPrompt",
  hooks: { key: "hooks", write: (events, spot) => unlessEmpty(hookGroups(events, hookDialect, spot)) },
  "mcp-servers": {
    write(servers, spot) {
      const entries = Object.entries(servers);
      const configs = entries.flatMap(([name, server]) => {
        const config = serverConfig(server, server.native?.claude ?? {}, mcpDialect, spot.below(name));
        return config ? [{ [name]: config }] : [];
      });
      return { mcpServers: unlessEmpty(configs), disallowedTools: denials(spot.resource) };
    },
  },
  // Without this key it would also hold the instructions that its session loaded.
  blueprint: { key: "omitClaudeMd", write: () => true, read: () => undefined },
  "disable-model-invocation": { dropped: "Any agent can be chosen by the model." },
  "user-invocable": { dropped: "Any agent can be chosen by the user." },
};

const allowedTools = {
  key: "allowed-tools",
  read: splitTools,
  write(tools: string[], spot: Spot) {
    const known = knownTools(tools, spot);
    return known.some((tool) => /[\s,]/.test(tool)) ? known : known.join(" ") || undefined;
  },
};

export const skillFields: Fields<Skill> = {
  name: "name",
  description: "description",
  "when-to-use": "when_to_use",
  license: "license",
  "allowed-tools": allowedTools,
  "disable-model-invocation": "disable-model-invocation",
  "user-invocable": "user-invocable",
  "argument-hint": "argument-hint",
  paths: listOf("paths"),
  metadata: "metadata",
  provider: providerKeys("context", "agent", "model", "effort", "shell", "paths", "hooks"),
};

export const commandFields: Fields<Command> = {
  description: "description",
  "argument-hint": "argument-hint",
  "allowed-tools": allowedTools,
  model: modelField("model", models),
  agent: {
    write: (agent) => ({ context: "fork", agent }),
    read: (_, keys) => (keys.context === "fork" ? keys.agent : undefined),
  },
  "disable-model-invocation": "disable-model-invocation",
};

export const ruleFields: Fields<Rule> = {
  description: "description",
  // `**` alone would make the rule always-on, and so locked for the session.
  paths: { key: "paths", write: (globs) => globs.map((glob) => (glob === "**" ? "**/*" : glob)) },
  "exclude-agents": { dropped: "It has no such agents." },
};
