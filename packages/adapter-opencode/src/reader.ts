import { standardSkillFields } from "@xcaf/adapter-kit";
import * as read from "@xcaf/adapter-kit/read";
import { settingsFields } from "./config.js";
import { agentFields, commandFields } from "./fields.js";
import { RULES_GLOB } from "./layout.js";
import { mcpDialect } from "./mcp.js";

const CONFIGS = ["opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"];

/** A project has one settings manifest, so only one settings file is imported as such. */
function config(reading: read.Reading) {
  const path = CONFIGS.find((each) => reading.config(each)) ?? "";
  return [...read.settings(path, settingsFields, "mcp")(reading), ...read.servers(path, "mcp", mcpDialect)(reading)];
}

/** OpenCode has no rules of its own. These files are rules only because `instructions` names them. */
const rules = (reading: read.Reading) =>
  [reading.config("opencode.json")?.instructions].flat().includes(RULES_GLOB)
    ? read.markdownFiles("rule", /^\.opencode\/rules\/(.+)\.md$/, (header) => (header ? undefined : {}))(reading)
    : [];

const leaveInstalled = (reading: read.Reading) =>
  reading
    .matching(/^\.opencode\/(\.gitignore|bun\.lock|package-lock\.json)$/)
    .flatMap(({ path }) => reading.leave(path, "OpenCode writes it"));

export default read.readParts(
  ["AGENTS.md", "opencode.{json,jsonc}", ".opencode/**"],
  [
    read.contexts("AGENTS.md", { shared: true }),
    rules,
    read.agents(/^\.opencode\/agents?\/(.+)\.md$/, agentFields),
    read.markdownFiles("command", /^\.opencode\/commands?\/(.+)\.md$/, (header = {}) =>
      read.readFields(commandFields, header),
    ),
    read.skills(/^\.opencode\/skills?\/([^/]+)\/SKILL\.md$/, standardSkillFields),
    config,
    leaveInstalled,
  ],
);
