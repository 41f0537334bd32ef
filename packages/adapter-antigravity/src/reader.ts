import { standardSkillFields } from "@xcaf/adapter-kit";
import * as read from "@xcaf/adapter-kit/read";
import { agentFields, commandFields } from "./fields.js";
import { hookDialect } from "./hooks.js";
import { mcpDialect } from "./mcp.js";
import { promptSyntax } from "./prompts.js";
import { tools } from "./tools.js";

/** A rule with any other trigger is discarded, and so is passed through. */
function ruleFields({ trigger, globs, description }: Record<string, unknown> = {}) {
  const modes = {
    always_on: {},
    glob: { paths: read.globsIn(globs) },
    model_decision: { activation: "model-decided" },
    manual: { activation: "manual-mention" },
  };
  return Object.entries(modes).flatMap(([name, mode]) => (name === trigger ? [{ description, ...mode }] : []))[0];
}

const USER_FOLDER = ".gemini/config";

const global = read.readParts(
  [`${USER_FOLDER}/{AGENTS.md,GEMINI.md,hooks.json,mcp_config.json}`, `${USER_FOLDER}/{agents,hooks,rules,skills}/**`],
  [
    ...["AGENTS.md", "GEMINI.md"].map((name) => read.contextAt(`${USER_FOLDER}/${name}`)),
    read.markdownFiles("rule", /^\.gemini\/config\/rules\/([^/]+)\.md$/, ruleFields),
    read.agents(/^\.gemini\/config\/agents\/([^/]+?)(?:\/agent)?\.md$/, agentFields, ["name", "description"]),
    read.skills(/^\.gemini\/config\/skills\/([^/]+)\/SKILL\.md$/, standardSkillFields),
    read.servers(`${USER_FOLDER}/mcp_config.json`, "mcpServers", mcpDialect),
    read.hooks(`${USER_FOLDER}/hooks.json`, hookDialect, { folder: USER_FOLDER, key: "xcaf", tools, isGlobal: true }),
  ],
);

// `.agent/` is the older name of `.agents/`.
const reader = read.readParts(
  ["GEMINI.md", "{.agents,.agent}/**"],
  [
    read.contextAt("GEMINI.md", { shared: true }),
    ...[".agents/AGENTS.md", ".agents/GEMINI.md"].map((path) => read.contextAt(path)),
    read.markdownFiles("rule", /^\.agents?\/rules\/([^/]+)\.md$/, ruleFields),
    read.agents(/^\.agents?\/agents\/([^/]+?)(?:\/agent)?\.md$/, agentFields, ["name", "description"]),
    read.commands(
      read.markdownFiles("command", /^\.agents?\/workflows\/([^/]+)\.md$/, (header = {}) =>
        read.readFields(commandFields, header),
      ),
      promptSyntax,
    ),
    read.skills(/^\.agents\/skills\/([^/]+)\/SKILL\.md$/, standardSkillFields, { shared: true }),
    read.skills(/^\.agent\/skills\/([^/]+)\/SKILL\.md$/, standardSkillFields),
    read.servers(".agents/mcp_config.json", "mcpServers", mcpDialect),
    read.hooks(".agents/hooks.json", hookDialect, { folder: ".agents", key: "xcaf", tools }),
  ],
);

export default { ...reader, global };
