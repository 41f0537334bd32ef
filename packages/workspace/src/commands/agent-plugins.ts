// Lays out skills and servers as a package of the Agent Plugins standard, https://agent-plugins.org.
import type { Adapter, McpServer, Skill } from "@xcaf/core";
import { manifestText, PACK_COPIES_FOLDER, type TargetBuild } from "@xcaf/core/internal";

type LayOut = NonNullable<Adapter["plugin"]>;
type PluginLayout = ReturnType<LayOut>;

const SCHEMAS = "https://agent-plugins.org/schemas/1.0.0";
const NAME_CHARS = 64;
const DESCRIPTION_CHARS = 1024;
const SKILL_NAME = /^[a-z0-9]+(-[a-z0-9]+)*$/;
const SKILL_KEYS_WITH_NO_PLACE = ["argument-hint", "paths", "disable-model-invocation", "user-invocable"] as const;

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

const packageNameOf = (name: string) =>
  name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, (run) => (run === "." ? run : "-"))
    .slice(0, NAME_CHARS)
    .replace(/^[.-]|[.-]$/g, "") || "plugin";

function skillLayout(skill: Skill): PluginLayout {
  const { name, license, metadata, native, provider, body, assets } = skill;
  const description = [skill.description, skill["when-to-use"]].filter(Boolean).join(" ");
  const leftOut = (why: string) => ({ files: [], leftOut: [`the skill "${name}" (${why})`] });
  if (!SKILL_NAME.test(name) || name.length > NAME_CHARS) return leftOut("its name has to be a-z, 0-9 and hyphens");
  if (!description || description.length > DESCRIPTION_CHARS)
    return leftOut(`it needs a description, of at most ${DESCRIPTION_CHARS} characters`);
  const { compatibility, ...others } = { ...provider, ...native };
  const tools = skill["allowed-tools"]?.join(" ") || undefined;
  const header = { name, description, license, compatibility, metadata, "allowed-tools": tools };
  const lostKeys = [
    ...SKILL_KEYS_WITH_NO_PLACE.filter((key) => skill[key] !== undefined),
    ...Object.keys(others).filter((key) => others[key] !== null),
  ];
  return {
    files: [
      { path: `skills/${name}/SKILL.md`, content: manifestText(header, body) },
      ...assets.map(({ path, content, executable }) => ({ path: `skills/${name}/${path}`, content, executable })),
    ],
    leftOut: lostKeys.map((key) => `\`${key}\` of the skill "${name}"`),
  };
}

/** Why the standard cannot hold a server, if it cannot. `folder` is the one that the target's outputs go to. */
function faultOf(server: McpServer, folder: string): string | undefined {
  const { command, args = [], cwd, env = {}, url, headers } = server;
  const words = [command ?? "", ...args, ...Object.values(env)];
  const isInProject = (word: string) =>
    /(^|=)\.\.?(\/|$)/.test(word) || word.includes(`${folder}/`) || word.includes(`${PACK_COPIES_FOLDER}/`);
  if (!command && !url) return "it has neither `command` nor `url`";
  if (server.disabled || server["disabled-tools"]?.length) return "a package can disable neither a server nor a tool";
  if (/\$\{/.test(JSON.stringify([words, url, headers]))) return "a package has no variables or secrets";
  if (cwd || /[/\\]/.test(command ?? "") || words.some(isInProject))
    return "it needs files that are not in the package";
  return undefined;
}

function serverEntry({ type, command, args, env, url, headers }: McpServer) {
  const isLocal = command && (!url || !type || type === "stdio" || type === "local");
  return isLocal
    ? { type: "stdio", command, args, env }
    : { type: type === "sse" ? type : "streamable-http", url, headers };
}

function serversLayout(servers: McpServer[], folder: string): PluginLayout {
  const kept = servers.filter((server) => !faultOf(server, folder));
  const mcpServers = Object.fromEntries(kept.map((server) => [server.name, serverEntry(server)]));
  const lostKeysOf = (server: McpServer) => [
    ...(["oauth", "auth-provider-type"] as const).filter((key) => server[key] !== undefined),
    ...Object.keys(server.native).filter((key) => server.native[key] !== null),
  ];
  const content = json({ $schema: `${SCHEMAS}/mcp.schema.json`, mcpServers });
  return {
    files: kept.length > 0 ? [{ path: "mcp.json", content }] : [],
    leftOut: servers.flatMap((server) =>
      kept.includes(server)
        ? lostKeysOf(server).map((key) => `\`${key}\` of the server "${server.name}"`)
        : `the server "${server.name}" (${faultOf(server, folder)})`,
    ),
  };
}

export function agentPluginsLayout(
  { name, author, ...about }: Parameters<LayOut>[0]["project"],
  { skills, mcp, agents, commands, rules, contexts, workflows, hooks, settings }: TargetBuild["selection"],
  { layout }: Adapter,
): PluginLayout {
  const manifest = {
    $schema: `${SCHEMAS}/plugin.schema.json`,
    name: packageNameOf(name),
    ...about,
    author: author && { name: author },
  };
  const parts = [...skills.map(skillLayout), serversLayout(mcp, layout.folder)];
  const others = [...agents, ...commands, ...rules, ...contexts, ...workflows];
  return {
    files: [{ path: "plugin.json", content: json(manifest) }, ...parts.flatMap(({ files }) => files)],
    leftOut: [
      ...others.map((resource) => `the ${resource.kind} "${resource.name}"`),
      ...[hooks, settings].flatMap((block) => (block ? `the ${block.kind}` : [])),
      ...parts.flatMap(({ leftOut }) => leftOut),
    ],
  };
}
