import { standardSkillFields } from "@xcaf/adapter-kit";
import * as read from "@xcaf/adapter-kit/read";
import { agentFields, commandFields } from "./fields.js";
import { hookDialect } from "./hooks.js";
import { SECOND_FILE } from "./layout.js";
import { mcpDialect } from "./mcp.js";
import { packForms } from "./pack-forms.js";
import { promptSyntax } from "./prompts.js";
import { settingsFields } from "./settings.js";
import { matchedTools } from "./tools.js";

const SETTINGS = ".gemini/settings.json";

const agents = (reading: read.Reading) =>
  read
    .agents(/^\.gemini\/agents\/([^/]+)\.md$/, agentFields, ["name", "description"])(reading)
    .map((agent) => ({ ...agent, body: agent.body?.replace(/\$\\\{(\w+)\}/g, "$${$1}") }));

const commands = (reading: read.Reading): read.Draft[] =>
  reading.matching(/^\.gemini\/commands\/(.+)\.toml$/).flatMap(({ path, name }) => {
    const keys = reading.config(path);
    if (typeof keys?.prompt !== "string") return [];
    return [{ kind: "command", name, fields: read.readFields(commandFields, keys), body: keys.prompt.trim(), path }];
  });

/** The names that `context.fileName` adds to the usual ones. */
const contextNames = (reading: read.Reading) =>
  read
    .pathsIn(Object(reading.config(SETTINGS)?.context).fileName)
    .filter((name) => name !== "GEMINI.md" && name !== SECOND_FILE);

const namedContexts = (reading: read.Reading) => [
  ...contextNames(reading).flatMap((name) => read.contexts(name)(reading)),
  ...read.namedContexts(() => contextNames(reading).filter((name) => name.includes("/")))(reading),
];

const atBothLevels = [
  agents,
  read.commands(commands, promptSyntax),
  read.skills(/^\.gemini\/skills\/([^/]+)\/SKILL\.md$/, standardSkillFields),
  read.settings(SETTINGS, settingsFields, "hooks", "mcpServers"),
  // `url` is for SSE here, and `httpUrl` for HTTP.
  read.servers(SETTINGS, "mcpServers", mcpDialect, {
    more: ({ url, type }) => (url && type !== "http" ? { type: "sse" } : {}),
  }),
];

const global = read.readParts(
  [".gemini/{GEMINI.md,settings.json}", ".gemini/{agents,commands,hooks,skills}/**"],
  [
    read.contextAt(".gemini/GEMINI.md"),
    ...atBothLevels,
    read.hooks(SETTINGS, hookDialect, { folder: ".gemini", tools: matchedTools, isGlobal: true }),
  ],
);

const reader = read.readParts(
  ["GEMINI.md", SECOND_FILE, ".geminiignore", ".gemini/**"],
  [
    read.contexts("GEMINI.md", { shared: true }),
    read.contexts(SECOND_FILE),
    read.contextAt(".gemini/GEMINI.md", {}, ".gemini"),
    namedContexts,
    ...atBothLevels,
    read.hooks(SETTINGS, hookDialect, { folder: ".gemini", tools: matchedTools }),
  ],
);

export default {
  ...reader,
  packForms,
  global,
  named: read.namedBy((reading) => contextNames(reading).map((name) => (name.includes("/") ? name : `**/${name}`))),
};
