import * as read from "@xcaf/adapter-kit/read";
import { hookDialect } from "./hooks.js";
import { mcpDialect } from "./mcp.js";
import { packForms } from "./pack-forms.js";
import { agentFields, commandFields, ruleFields, skillFields } from "./resources.js";
import { settingsFields } from "./settings.js";

const SETTINGS = ".claude/settings.json";

const memory = (reading: read.Reading): read.Draft[] =>
  reading.matching(/^\.claude\/agent-memory\/([^/]+\/[^/]+)\.md$/).flatMap((file) => {
    if (file.name.endsWith("/MEMORY")) return reading.leave(file.path, "the index is written from the entries");
    const body = reading.text(file)?.trim();
    return body ? [{ kind: "memory", name: file.name, fields: {}, body, path: file.path }] : [];
  });

const leaveState = (reading: read.Reading) =>
  reading
    .matching(/^\.claude\/(agent-memory-local\/|scheduled_tasks\.)/)
    .flatMap(({ path }) => reading.leave(path, "it is personal"));

const atBothLevels = [
  read.contextAt(".claude/CLAUDE.md"),
  read.markdownFiles("rule", /^\.claude\/rules\/(.+)\.md$/, (header = {}) => {
    const paths = read.globsIn(header.paths);
    // `**` alone makes a rule always-on.
    return { ...read.readFields(ruleFields, header), paths: `${paths}` === "**" ? undefined : paths };
  }),
  read.agents(/^\.claude\/agents\/(.+)\.md$/, agentFields, ["name", "description"]),
  read.commands(
    read.markdownFiles("command", /^\.claude\/commands\/(.+)\.md$/, (header = {}) =>
      read.readFields(commandFields, header),
    ),
  ),
  read.skills(/^\.claude\/skills\/([^/]+)\/SKILL\.md$/, skillFields),
];

const global: read.GlobalReader = {
  ...read.readParts(
    [".claude.json", ".claude/{CLAUDE.md,settings.json}", ".claude/{agents,commands,hooks,rules,skills}/**"],
    [
      ...atBothLevels,
      read.settings(SETTINGS, settingsFields, "hooks", "feedbackSurveyState"),
      read.hooks(SETTINGS, hookDialect, { folder: ".claude", isGlobal: true }),
      read.servers(".claude.json", "mcpServers", mcpDialect),
    ],
  ),
  skips: [".claude/skills/synced"],
  onlyKeys: { ".claude.json": ["mcpServers"] },
};

const reader = read.readParts(
  ["CLAUDE.md", "CLAUDE.local.md", ".mcp.json", ".claude/**"],
  [
    read.contexts("CLAUDE.md"),
    ...atBothLevels,
    read.settings(SETTINGS, settingsFields, "hooks"),
    read.hooks(SETTINGS, hookDialect, { folder: ".claude" }),
    read.servers(".mcp.json", "mcpServers", mcpDialect, { shared: true }),
    memory,
    leaveState,
  ],
);

export default { ...reader, packForms, global };
