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

// `.agent/` is the older name of `.agents/`.
export default read.readParts(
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
