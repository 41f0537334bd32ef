import { fromToml } from "@xcaf/adapter-kit";
import { keysLeftOut, moveFiles, type Overlay, type OverlayRequest, withFlags } from "@xcaf/adapter-kit/runtime";
import { serverName } from "./mcp.js";

const CONFIG = ".codex/config.toml";
const HOOKS = ".codex/hooks.json";
const APPROVAL =
  "Codex skips the blueprint's own hooks until you approve them in /hooks, in a session started this way.";

type Values = Record<string, unknown>;

const isTable = (value: unknown): value is Values =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A value as TOML on one line, which TOML libraries do not write. */
function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(",")}]`;
  if (!isTable(value)) return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
  return `{${Object.entries(value)
    .map(([key, inner]) => `${inline(key)}=${inline(inner)}`)
    .join(",")}}`;
}

/** One flag for each entry of a table, so that the user's own `-c` flags can add others. */
const configFlags = (config: Values): string[] =>
  Object.entries(config).flatMap(([key, value]) =>
    isTable(value)
      ? Object.entries(value).map(([name, inner]) => `--config=${key}.${name}=${inline(inner)}`)
      : [`--config=${key}=${inline(value)}`],
  );

function agentTable(files: Overlay["files"], folder: string): Values {
  const entries = files.map(({ path, content }) => {
    const { name, description } = fromToml(typeof content === "string" ? content : new TextDecoder().decode(content));
    return [name, { description, config_file: `${folder}/${path}` }];
  });
  return Object.fromEntries(entries);
}

/** Codex can hide instruction files only all at once. The relay then sends the texts that are still wanted. */
function hiding({ unwanted, user, env }: OverlayRequest) {
  const own = Object(user.config(`${env.CODEX_HOME ?? ".codex"}/config.toml`).skills).config ?? [];
  const skills = [...unwanted.skills, ...unwanted.commands].map((name) => ({ name, enabled: false }));
  return {
    ...(skills.length > 0 && { skills: { config: [...own, ...skills] } }),
    ...(unwanted.textFiles.length > 0 && { project_doc_max_bytes: 0 }),
  };
}

export function overlay(request: OverlayRequest): Overlay {
  const { folder, args, values, unwanted } = request;
  const { files, leftOut } = moveFiles(request.files, { agents: "agents" });
  const config = values[CONFIG] ?? {};
  const serversOff = Object.fromEntries(unwanted.servers.map((name) => [serverName(name), { enabled: false }]));
  const flags = configFlags({
    ...config,
    ...values[HOOKS],
    ...hiding(request),
    agents: { ...Object(config.agents), ...agentTable(files, folder) },
    mcp_servers: { ...Object(config.mcp_servers), ...serversOff },
  });
  // Terminal sessions share a daemon, whose hooks would see the first session's variables.
  const isTerminal = !args.some((arg) => ["exec", "e", "review", "app-server", "--no-daemon"].includes(arg));
  return {
    files,
    args: withFlags(args, [...(isTerminal ? ["--no-daemon"] : []), ...flags]),
    hidden: {
      ...unwanted,
      agents: [],
      textFiles: unwanted.textFiles.length > 0 ? ["AGENTS.md", "AGENTS.override.md"] : [],
    },
    leftOut: [...leftOut, ...keysLeftOut(values, { [CONFIG]: "all", [HOOKS]: "all" })],
    needs: values[HOOKS] ? [APPROVAL] : [],
  };
}
