import { standardSkillFields } from "@xcaf/adapter-kit";
import * as read from "@xcaf/adapter-kit/read";
import { agentFields, commandFields, promptSyntax } from "./fields.js";
import { mcpDialect, USER_SERVERS, userMcpDialect } from "./mcp.js";
import { SERVERS_FILE, SERVERS_PLUGIN } from "./mcp-plugin.js";

type Header = Record<string, unknown>;

/** One that is turned off has no meaning for other runtimes, and so stays a file of Cline's. */
const isOn = ({ disabled, enabled }: Header) => !(disabled ?? enabled === false);

const ruleFields = (header: Header = {}) => (isOn(header) ? { paths: read.globsIn(header.paths) } : undefined);

const workflowFields = (header: Header = {}) => (isOn(header) ? read.readFields(commandFields, header) : undefined);

// `.clinerules/` is the older folder, and has its rules at the top. Cline reads both.
const resources = [
  read.markdownFiles("rule", /^\.cline(?:\/rules|rules)\/([^/]+)\.(?:md|markdown|txt)$/, ruleFields),
  read.agents(/^\.cline\/agents\/([^/]+)\.ya?ml$/, agentFields, ["name", "description"]),
  read.commands(
    read.markdownFiles("command", /^\.cline(?:rules)?\/workflows\/([^/]+)\.(?:md|markdown|txt)$/, workflowFields),
    promptSyntax,
  ),
  read.skills(/^\.cline(?:rules)?\/skills\/([^/]+)\/SKILL\.md$/, standardSkillFields),
];

const leaveGenerated = (reading: read.Reading) =>
  reading.files.flatMap(({ path }) =>
    path === `.cline/${SERVERS_PLUGIN}` ? reading.leave(path, "xcaf writes it") : [],
  );

const global = read.readParts(
  [".cline/{agents,rules,skills,workflows}/**", USER_SERVERS],
  [...resources, read.servers(USER_SERVERS, "mcpServers", userMcpDialect)],
);

const reader = read.readParts(
  ["AGENTS.md", ".clinerules", "{.cline,.clinerules}/**"],
  [
    read.contextAt("AGENTS.md", { shared: true }),
    read.markdownFiles("rule", /^\.(clinerules)$/, ruleFields),
    ...resources,
    read.servers(`.cline/${SERVERS_FILE}`, "mcpServers", mcpDialect),
    leaveGenerated,
  ],
);

export default { ...reader, global };
