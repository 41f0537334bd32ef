import { standardSkillFields } from "@xcaf/adapter-kit";
import * as read from "@xcaf/adapter-kit/read";
import { settingsFields } from "./config.js";
import { agentFields } from "./fields.js";
import { hookDialect, hookTools } from "./hooks.js";
import { mcpDialect } from "./mcp.js";

type Values = Record<string, unknown>;

const CONFIG = ".codex/config.toml";

/** An agent's name and description may be in its own file, or in the config's table of agents. */
const agents = (reading: read.Reading) =>
  reading.matching(/^\.codex\/agents\/(.+)\.toml$/).flatMap((file) => {
    const keys = reading.config(file.path);
    if (typeof keys?.developer_instructions !== "string") return [];
    const listed = Object.entries<Values | null>(Object(reading.config(CONFIG)?.agents));
    const [name, entry] = listed.find(([, each]) => `${each?.config_file}`.endsWith(`agents/${file.name}.toml`)) ?? [];
    return [
      read.agentDraft(
        agentFields,
        { name, description: entry?.description, ...keys },
        keys.developer_instructions.trim(),
        file,
      ),
    ];
  });

/** Codex passes a variable on by name, where the language has a reference. */
function references({ env, env_vars, http_headers, env_http_headers, bearer_token_env_var: bearer }: Values): Values {
  const reference = (name: unknown) => `\${env.${name}}`;
  const forwarded = (Array.isArray(env_vars) ? env_vars : []).map((name) => [name, reference(name)]);
  const headers = [
    ...Object.entries(env_http_headers ?? {}).map(([header, name]) => [header, reference(name)]),
    ...(bearer ? [["Authorization", `Bearer ${reference(bearer)}`]] : []),
  ];
  return {
    ...(forwarded.length > 0 && { env: { ...(env as Values), ...Object.fromEntries(forwarded) } }),
    ...(headers.length > 0 && { headers: { ...(http_headers as Values), ...Object.fromEntries(headers) } }),
  };
}

export default read.readParts(
  ["AGENTS.md", "AGENTS.override.md", ".codex/**", ".agents/skills/**"],
  [
    read.contexts("AGENTS.md", { shared: true }),
    read.contexts("AGENTS.override.md"),
    agents,
    read.skills(/^\.agents\/skills\/(.+)\/SKILL\.md$/, standardSkillFields, { shared: true }),
    read.skills(/^\.codex\/skills\/(.+)\/SKILL\.md$/, standardSkillFields),
    read.settings(CONFIG, settingsFields, "mcp_servers"),
    read.servers(CONFIG, "mcp_servers", mcpDialect, { more: references }),
    read.hooks(".codex/hooks.json", hookDialect, { folder: ".codex", tools: hookTools }),
  ],
);
