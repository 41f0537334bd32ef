import type { GlobalReader, Reader } from "@xcaf/core";
import { fileNameOf, unique } from "@xcaf/core/internal";
import { servers, settings } from "../read/config.js";
import { agents, contextAt, contexts, markdownFiles, skills } from "../read/files.js";
import { namedBy, namedContexts, pathsIn } from "../read/named.js";
import { commands } from "../read/prompts.js";
import { type ReaderPart, type Reading, readParts } from "../read/reading.js";
import { readFields } from "../render/fields.js";
import { standardSkillFields } from "../render/skills.js";
import { settingsFields } from "./config.js";
import { agentFields, commandFields } from "./fields.js";
import { rulesGlobOf, userFolderOf } from "./layout.js";
import { mcpDialect } from "./mcp.js";
import type { OpenCodeMember } from "./member.js";
import { promptSyntax } from "./prompts.js";

/** Matches `pattern` from the top of one of these folders. */
const below = (folders: string[], pattern: RegExp) =>
  new RegExp(`^(?:${folders.join("|").replaceAll(".", "\\.")})/${pattern.source}`);

const ownFoldersOf = ({ folder, differences }: OpenCodeMember) => [folder, ...(differences?.olderFolders ?? [])];

/** A project has one settings manifest, so only one settings file is imported as such. */
const configAmong = (paths: string[]) => (reading: Reading) => {
  const path = paths.find((each) => reading.config(each)) ?? "";
  return [...settings(path, settingsFields, "mcp")(reading), ...servers(path, "mcp", mcpDialect)(reading)];
};

/** OpenCode has no rules of its own. These files are rules because `instructions` names them, or a fork finds them. */
const rulesOf = (member: OpenCodeMember) => (reading: Reading) => {
  const isListed = [reading.config(member.config.path)?.instructions].flat().includes(rulesGlobOf(member));
  const isFound = (path: string) =>
    member.differences?.findsRules && below(ownFoldersOf(member), /rules\/[^/]+$/).test(path);
  const folders = isListed || member.differences?.findsRules ? ownFoldersOf(member) : [];
  const withoutHeader = (header?: object) => (header ? undefined : {});
  return folders
    .flatMap((folder) => markdownFiles("rule", below([folder], /rules\/(.+)\.md$/), withoutHeader)(reading))
    .filter(({ path }) => isFound(path) || (isListed && path.startsWith(`${member.folder}/`)));
};

const leaveInstalled = (member: OpenCodeMember) => (reading: Reading) =>
  reading
    .matching(below(ownFoldersOf(member), /(\.gitignore|bun\.lock|package-lock\.json)$/))
    .flatMap(({ path }) => reading.leave(path, `${member.label} writes it`));

/** The lists of all of its config files add up. */
const instructionsOf = (member: OpenCodeMember) => (reading: Reading) =>
  member.config.all
    .flatMap((path) => pathsIn(reading.config(path)?.instructions))
    .filter((glob) => glob !== rulesGlobOf(member) && glob !== "AGENTS.md");

/** What is in its folders, and is no resource by its place alone. */
const looseFilesOf = (member: OpenCodeMember) =>
  below(
    ownFoldersOf(member),
    member.differences?.findsRules ? /(?!(agent|command|skill)s?\/|rules\/[^/]+$)/ : /(?!(agent|command|skill)s?\/)/,
  );

const resourcesIn = (folders: string[]): ReaderPart[] => [
  agents(below(folders, /agents?\/(.+)\.md$/), agentFields),
  commands(
    markdownFiles("command", below(folders, /commands?\/(.+)\.md$/), (header = {}) =>
      readFields(commandFields, header),
    ),
    promptSyntax,
  ),
  skills(below(folders, /skills?\/([^/]+)\/SKILL\.md$/), standardSkillFields),
];

function globalReaderOf(member: OpenCodeMember): GlobalReader {
  const folder = userFolderOf(member);
  const names = unique(member.config.all.map(fileNameOf));
  return readParts(
    [`${folder}/{AGENTS.md,${names}}`, `${folder}/{agent,agents,command,commands,hooks,skill,skills}/**`],
    [contextAt(`${folder}/AGENTS.md`), ...resourcesIn([folder]), configAmong(names.map((name) => `${folder}/${name}`))],
  );
}

export async function readerOf(member: OpenCodeMember): Promise<Reader> {
  const { paths = [], parts = [] } = (await member.differences?.reader?.()) ?? {};
  const folders = ownFoldersOf(member);
  const configsAtRoot = member.config.all.filter((path) => !path.includes("/"));
  const reader = readParts(
    ["AGENTS.md", ...configsAtRoot, ...folders.map((folder) => `${folder}/**`), ...paths],
    [
      contexts("AGENTS.md", { shared: true }),
      rulesOf(member),
      namedContexts(instructionsOf(member), looseFilesOf(member)),
      ...resourcesIn(folders),
      configAmong(member.config.all),
      leaveInstalled(member),
      ...parts,
    ],
  );
  return { ...reader, global: globalReaderOf(member), named: namedBy(instructionsOf(member)) };
}
