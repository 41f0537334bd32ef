import { geminiFamily } from "@xcaf/adapter-kit";
import * as read from "@xcaf/adapter-kit/read";
import { agentFields, PROMPT_ENDING } from "./agents.js";
import { hookDialect } from "./hooks.js";
import { settingsFile } from "./layout.js";
import { commandFields, mcpDialect, promptSyntax, ruleFields, skillFields } from "./resources.js";
import { settingsFields } from "./settings.js";
import { tools } from "./tools.js";

const SETTINGS = settingsFile.path;

const agents = (reading: read.Reading): read.Draft[] =>
  reading.matching(/^\.qwen\/agents\/([^/]+)\.md$/).flatMap((file) => {
    const { header, body = "" } = reading.markdown(file) ?? {};
    const prompt = geminiFamily.unescapedPrompt(body.replace(PROMPT_ENDING, ""));
    return header?.name && header.description ? [read.agentDraft(agentFields, header, prompt, file)] : [];
  });

const markdownCommands = read.markdownFiles("command", /^\.qwen\/commands\/(.+)\.md$/, (header = {}) =>
  read.readFields(commandFields, header),
);

/** A name that the anchors in `^edit$` would hide is read without them. */
const matchedTools = { ...tools, names: { ...tools.names, Edit: ["edit", "^edit$"], Agent: ["agent", "^agent$"] } };

const atBothLevels = [
  // One text is one glob here, commas and all.
  read.markdownFiles("rule", /^\.qwen\/rules\/(.+)\.md$/, (header = {}) => ({
    ...read.readFields(ruleFields, header),
    paths: read.globsIn([header.paths || []].flat()),
  })),
  agents,
  read.commands(markdownCommands, promptSyntax),
  read.commands(read.geminiFamily.tomlCommands(/^\.qwen\/commands\/(.+)\.toml$/, commandFields), promptSyntax),
  read.skills(/^\.qwen\/skills\/([^/]+)\/SKILL\.md$/, skillFields),
  read.settings(SETTINGS, settingsFields, "hooks", "mcpServers", "$version"),
  read.geminiFamily.servers(SETTINGS, mcpDialect),
];

const hooks = (isGlobal: boolean) =>
  read.hooks(SETTINGS, hookDialect, { folder: ".qwen", tools: matchedTools, isGlobal });

const OWN_FOLDERS = ".qwen/{agents,commands,hooks,rules,skills}/**";

const global = read.readParts(
  [".qwen/{QWEN.md,settings.json}", OWN_FOLDERS],
  [read.contextAt(".qwen/QWEN.md"), ...atBothLevels, hooks(true)],
);

const addedContexts = read.geminiFamily.addedContexts(SETTINGS, ["QWEN.md", "AGENTS.md"]);

const leavePersonal = (reading: read.Reading) =>
  reading.matching(/^\.qwen\/QWEN\.local\.md$/).flatMap(({ path }) => reading.leave(path, "it is personal"));

// Not all of .qwen, where it keeps worktrees and other state.
const reader = read.readParts(
  ["QWEN.md", ".qwen/{QWEN.local.md,settings.json}", OWN_FOLDERS],
  [read.contexts("QWEN.md"), addedContexts.part, ...atBothLevels, hooks(false), leavePersonal],
);

export default { ...reader, global, named: addedContexts.named };
