import * as read from "@xcaf/adapter-kit/read";
import { settingsFields } from "./config.js";
import { commandFields, promptSyntax, skillFields } from "./fields.js";
import { globalLayout } from "./layout.js";
import { mcpDialect } from "./mcp.js";

/** The rest of its folder holds installed packages, sessions and logins. */
const pathsIn = (folder: string) => [
  `${folder}/{settings.json,mcp.json,SYSTEM.md,APPEND_SYSTEM.md}`,
  `${folder}/{extensions,hooks,prompts,skills,themes}/**`,
  ".agents/skills/**",
];

/** Pi keeps its state in these keys of the user's settings. */
const STATE_KEYS = ["lastChangelogVersion", "trackingId", "deviceId"];

function resourcesIn(folder: string) {
  const below = (pattern: RegExp) => new RegExp(`^${folder.replace(".", "\\.")}/${pattern.source}`);
  const templates = read.markdownFiles("command", below(/prompts\/([^/]+)\.md$/), (header = {}) =>
    read.readFields(commandFields, header),
  );
  const appended = (reading: read.Reading) =>
    read
      .contextAt(`${folder}/APPEND_SYSTEM.md`)(reading)
      .map((draft) => ({ ...draft, name: "append-system" }));
  return [
    appended,
    read.commands(templates, promptSyntax),
    read.skills(/^\.agents\/skills\/(.+)\/SKILL\.md$/, skillFields, { shared: true }),
    read.skills(below(/skills\/(.+)\/SKILL\.md$/), skillFields),
    read.settings(`${folder}/settings.json`, settingsFields, ...STATE_KEYS),
    read.servers(`${folder}/mcp.json`, "mcpServers", mcpDialect),
  ];
}

const USER_FOLDER = globalLayout.folder;

const global = read.readParts(
  [`${USER_FOLDER}/AGENTS.md`, ...pathsIn(USER_FOLDER)],
  [read.contextAt(`${USER_FOLDER}/AGENTS.md`), ...resourcesIn(USER_FOLDER)],
);

const reader = read.readParts(
  ["AGENTS.md", ...pathsIn(".pi")],
  [read.contexts("AGENTS.md", { shared: true }), ...resourcesIn(".pi")],
);

export default { ...reader, global };
