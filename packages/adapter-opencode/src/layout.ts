import type { HomeVariable, Layout, Load } from "@xcaf/adapter-kit";

export const RULES_GLOB = ".opencode/rules/**/*.md";

const skills: Load = { path: "{.opencode,.config/opencode,.claude,.agents}/skills/*/SKILL.md", once: "name" };
const rule = ".opencode/rules/{name}.md";

// OpenCode adds `$schema` to a file that lacks it.
export const CONFIG_SEED = { $schema: "https://opencode.ai/config.json" };

const personal: Layout["personal"] = {
  places: [
    {
      context: ".opencode/rules/xcaf-local/contexts/{name}.md",
      rule: ".opencode/rules/xcaf-local/{name}.md",
      listedIn: { path: "opencode.json", format: "jsonc", seed: CONFIG_SEED, values: { instructions: [RULES_GLOB] } },
    },
  ],
  localFiles: { "opencode.json": ".opencode/opencode.json" },
};

export const layout: Layout = {
  folder: ".opencode",
  loads: [
    { path: ["AGENTS.md", "{dir}/AGENTS.md"] },
    { path: ["CLAUDE.md", "{dir}/CLAUDE.md"], unless: ["AGENTS.md"] },
    { path: RULES_GLOB },
    skills,
  ],
  places: [
    { context: "AGENTS.md", rule, "nested-context": "{dir}/AGENTS.md" },
    { context: "AGENTS.md", rule, "nested-context": "{dir}/CLAUDE.md" },
    { context: ".opencode/rules/contexts/{name}.md", rule, "nested-context": "{dir}/AGENTS.md" },
    { context: ".opencode/rules/contexts/{name}.md", rule },
  ],
  personal,
};

const userFile = ".config/opencode/AGENTS.md";

export const globalLayout: Layout = {
  folder: ".config/opencode",
  loads: [{ path: userFile }, { path: ".claude/CLAUDE.md", unless: [`/${userFile}`] }, skills],
  places: [{ context: userFile, rule: userFile }],
};

/** With the first, OpenCode still reads skills in the usual folder, but no longer its AGENTS.md. */
export const homeVariables: HomeVariable[] = [
  { name: "OPENCODE_CONFIG_DIR", moves: { ".config/opencode": "." } },
  { name: "XDG_CONFIG_HOME", moves: { ".config/opencode": "opencode" } },
];
