import * as read from "@xcaf/adapter-kit/read";
import { settingsFields } from "./config.js";
import { agentFields, commandFields, ruleFields, skillFields } from "./fields.js";
import { hookDialect } from "./hooks.js";
import { mcpDialect } from "./mcp.js";

const FOLDERS = "agents,chatmodes,copilot,hooks,hook-scripts,instructions,prompts,skills";

/** A project has one hooks manifest, so only one hooks file becomes that. Any other is copied, like a script. */
function hooks(reading: read.Reading) {
  const files = reading.matching(/^\.github\/hooks\/(?!xcaf-relay)[^/]+\.json$/).map(({ path }) => path);
  const path = files.find((each) => each.endsWith("/xcaf.json")) ?? files[0] ?? "";
  return read.hooks(path, hookDialect, { folder: ".github" })(reading);
}

export default read.readParts(
  [`.github/{${FOLDERS}}/**`, ".github/{copilot-instructions.md,mcp.json}", ".mcp.json", ".vscode/mcp.json"],
  [
    read.contextAt(".github/copilot-instructions.md"),
    read.markdownFiles("rule", /^\.github\/instructions\/(.+)\.instructions\.md$/, (header = {}) => {
      const paths = read.globsIn(header.applyTo);
      return { ...read.readFields(ruleFields, header), paths: `${paths}` === "**" ? undefined : paths };
    }),
    read.agents(/^\.github\/(?:agents|chatmodes)\/(.+?)(?:\.agent|\.chatmode)?\.md$/, agentFields, ["description"]),
    read.markdownFiles("command", /^\.github\/prompts\/(.+)\.prompt\.md$/, (header = {}) =>
      read.readFields(commandFields, header),
    ),
    read.skills(/^\.github\/skills\/([^/]+)\/SKILL\.md$/, skillFields),
    read.settings(".github/copilot/settings.json", settingsFields),
    read.servers(".mcp.json", "mcpServers", mcpDialect, { shared: true }),
    read.servers(".github/mcp.json", "mcpServers", mcpDialect),
    hooks,
  ],
);
