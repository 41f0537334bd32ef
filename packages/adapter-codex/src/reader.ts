import { standardSkillFields } from "@xcaf/adapter-kit";
import * as read from "@xcaf/adapter-kit/read";
import { settingsFields } from "./config.js";
import { agentFields } from "./fields.js";
import { hookDialect, hookTools } from "./hooks.js";
import { mcpDialect, serverName } from "./mcp.js";
import { packForms } from "./pack-forms.js";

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

/** A name that Codex refuses is imported as it is, and `dialect` keeps it from being changed. */
const servers = (reading: read.Reading) =>
  read
    .servers(CONFIG, "mcp_servers", mcpDialect, { more: references })(reading)
    .map((draft) =>
      serverName(draft.name) === draft.name ? draft : { ...draft, fields: { ...draft.fields, dialect: "codex" } },
    );

const fallbackNames = (reading: read.Reading) =>
  read.pathsIn(reading.config(CONFIG)?.project_doc_fallback_filenames).filter((name) => !name.includes("/"));

/** In each folder, Codex reads only the first of its usual names and the fallback names that is there. */
function fallbackContexts(reading: read.Reading) {
  const names = ["AGENTS.override.md", "AGENTS.md", ...fallbackNames(reading)];
  const exists = (path: string) => reading.files.some((file) => file.path === path);
  return names.slice(2).flatMap((name) => {
    const earlier = names.slice(0, names.indexOf(name));
    const isHidden = ({ path }: read.Draft) => earlier.some((other) => exists(path.slice(0, -name.length) + other));
    return read
      .contexts(name)(reading)
      .filter((draft) => !isHidden(draft));
  });
}

const skills = [
  read.skills(/^\.agents\/skills\/(.+)\/SKILL\.md$/, standardSkillFields, { shared: true }),
  read.skills(/^\.codex\/skills\/(.+)\/SKILL\.md$/, standardSkillFields),
];

/** Codex keeps its state in these tables of the user's config: what is trusted, and which notices it has shown. */
const STATE_KEYS = ["projects", "hooks", "notice", "tui", "marketplaces"];

const global: read.GlobalReader = {
  ...read.readParts(
    [".codex/{AGENTS.md,config.toml,hooks.json}", ".codex/{agents,hooks,skills}/**", ".agents/skills/**"],
    [
      read.contextAt(".codex/AGENTS.md"),
      agents,
      ...skills,
      read.settings(CONFIG, settingsFields, "mcp_servers", ...STATE_KEYS),
      servers,
      read.hooks(".codex/hooks.json", hookDialect, { folder: ".codex", tools: hookTools, isGlobal: true }),
    ],
  ),
  skips: [".codex/skills/.system"],
};

const reader = read.readParts(
  ["AGENTS.md", "AGENTS.override.md", ".codex/**", ".agents/skills/**"],
  [
    read.contexts("AGENTS.md", { shared: true }),
    read.contexts("AGENTS.override.md"),
    fallbackContexts,
    agents,
    ...skills,
    read.settings(CONFIG, settingsFields, "mcp_servers"),
    servers,
    read.hooks(".codex/hooks.json", hookDialect, { folder: ".codex", tools: hookTools }),
  ],
);

export default {
  ...reader,
  packForms,
  global,
  named: read.namedBy((reading) => fallbackNames(reading).map((name) => `**/${name}`)),
};
