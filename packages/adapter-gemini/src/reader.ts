import { geminiFamily, standardSkillFields } from "@xcaf/adapter-kit";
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
    .map((agent) => ({ ...agent, body: geminiFamily.unescapedPrompt(agent.body ?? "") }));

const commands = read.geminiFamily.tomlCommands(/^\.gemini\/commands\/(.+)\.toml$/, commandFields);

const addedContexts = read.geminiFamily.addedContexts(SETTINGS, ["GEMINI.md", SECOND_FILE]);

const atBothLevels = [
  agents,
  read.commands(commands, promptSyntax),
  read.skills(/^\.gemini\/skills\/([^/]+)\/SKILL\.md$/, standardSkillFields),
  read.settings(SETTINGS, settingsFields, "hooks", "mcpServers"),
  read.geminiFamily.servers(SETTINGS, mcpDialect),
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
    addedContexts.part,
    ...atBothLevels,
    read.hooks(SETTINGS, hookDialect, { folder: ".gemini", tools: matchedTools }),
  ],
);

export default { ...reader, packForms, global, named: addedContexts.named };
