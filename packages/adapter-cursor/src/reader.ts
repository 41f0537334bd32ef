import * as read from "@xcaf/adapter-kit/read";
import { agentFields, commandFields, skillFields } from "./fields.js";
import { hookDialect, hookTools } from "./hooks.js";
import { mcpDialect } from "./mcp.js";
import { packForms } from "./pack-forms.js";
import { promptSyntax } from "./prompts.js";

/** The first of `alwaysApply`, `globs` and `description` that is set decides. A rule with no header is never loaded. */
function ruleFields(header: Record<string, unknown> | undefined) {
  if (!header) return undefined;
  const description = header.description || undefined;
  const paths = read.globsIn(header.globs);
  if (header.alwaysApply === true) return { description };
  return paths ? { description, paths } : { description, activation: description ? "model-decided" : "manual-mention" };
}

const atBothLevels = [
  read.markdownFiles("rule", /^\.cursor\/rules\/(.+)\.mdc$/, ruleFields),
  read.agents(/^\.cursor\/agents\/(.+)\.(?:mdc?|markdown)$/, agentFields),
  read.commands(
    read.markdownFiles("command", /^\.cursor\/commands\/(.+)\.md$/, (header = {}) =>
      read.readFields(commandFields, header),
    ),
    promptSyntax,
  ),
  read.skills(/^\.cursor\/skills\/(.+)\/SKILL\.md$/, skillFields),
];

const servers = read.servers(".cursor/mcp.json", "mcpServers", mcpDialect);

const hooks = (isGlobal?: boolean) =>
  read.hooks(".cursor/hooks.json", hookDialect, { folder: ".cursor", tools: hookTools, isGlobal });

const global: read.GlobalReader = {
  ...read.readParts(
    [".cursor/{cli-config,hooks,mcp}.json", ".cursor/{agents,commands,hooks,rules,skills}/**"],
    [...atBothLevels, read.settings(".cursor/cli-config.json", {}), servers, hooks(true)],
  ),
  onlyKeys: { ".cursor/cli-config.json": ["permissions"] },
};

const reader = read.readParts(
  ["AGENTS.md", ".cursorrules", ".cursorignore", ".cursor/**"],
  [
    read.contexts("AGENTS.md", { shared: true }),
    read.contextAt(".cursorrules"),
    ...atBothLevels,
    read.settings(".cursor/cli.json", {}),
    servers,
    hooks(),
  ],
);

export default { ...reader, packForms, global };
