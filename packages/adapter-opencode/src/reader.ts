import { standardSkillFields } from "@xcaf/adapter-kit";
import * as read from "@xcaf/adapter-kit/read";
import { settingsFields } from "./config.js";
import { agentFields, commandFields } from "./fields.js";
import { globalLayout, RULES_GLOB } from "./layout.js";
import { mcpDialect } from "./mcp.js";
import { promptSyntax } from "./prompts.js";

const CONFIGS = ["opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"];

/** A project has one settings manifest, so only one settings file is imported as such. */
const configAmong = (paths: string[]) => (reading: read.Reading) => {
  const path = paths.find((each) => reading.config(each)) ?? "";
  return [...read.settings(path, settingsFields, "mcp")(reading), ...read.servers(path, "mcp", mcpDialect)(reading)];
};

/** OpenCode has no rules of its own. These files are rules only because `instructions` names them. */
const rules = (reading: read.Reading) =>
  [reading.config("opencode.json")?.instructions].flat().includes(RULES_GLOB)
    ? read.markdownFiles("rule", /^\.opencode\/rules\/(.+)\.md$/, (header) => (header ? undefined : {}))(reading)
    : [];

const leaveInstalled = (reading: read.Reading) =>
  reading
    .matching(/^\.opencode\/(\.gitignore|bun\.lock|package-lock\.json)$/)
    .flatMap(({ path }) => reading.leave(path, "OpenCode writes it"));

/** The lists of all of its config files add up. */
const instructions = (reading: read.Reading) =>
  CONFIGS.flatMap((path) => read.pathsIn(reading.config(path)?.instructions)).filter(
    (glob) => glob !== RULES_GLOB && glob !== "AGENTS.md",
  );

/** What is in OpenCode's folder, and no agent, command or skill. */
const LOOSE_FILES = /^\.opencode\/(?!(agent|command|skill)s?\/)/;

function resourcesIn(folder: string) {
  const below = (pattern: RegExp) => new RegExp(`^${folder.replace(".", "\\.")}/${pattern.source}`);
  return [
    read.agents(below(/agents?\/(.+)\.md$/), agentFields),
    read.commands(
      read.markdownFiles("command", below(/commands?\/(.+)\.md$/), (header = {}) =>
        read.readFields(commandFields, header),
      ),
      promptSyntax,
    ),
    read.skills(below(/skills?\/([^/]+)\/SKILL\.md$/), standardSkillFields),
  ];
}

const USER_FOLDER = globalLayout.folder;

const global = read.readParts(
  [
    `${USER_FOLDER}/{AGENTS.md,opencode.json,opencode.jsonc}`,
    `${USER_FOLDER}/{agent,agents,command,commands,hooks,skill,skills}/**`,
  ],
  [
    read.contextAt(`${USER_FOLDER}/AGENTS.md`),
    ...resourcesIn(USER_FOLDER),
    configAmong([`${USER_FOLDER}/opencode.json`, `${USER_FOLDER}/opencode.jsonc`]),
  ],
);

const reader = read.readParts(
  ["AGENTS.md", "opencode.{json,jsonc}", ".opencode/**"],
  [
    read.contexts("AGENTS.md", { shared: true }),
    rules,
    read.namedContexts(instructions, LOOSE_FILES),
    ...resourcesIn(".opencode"),
    configAmong(CONFIGS),
    leaveInstalled,
  ],
);

export default { ...reader, global, named: read.namedBy(instructions) };
