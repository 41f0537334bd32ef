import type { HomeVariable, Layout, Load, SharedFile } from "@xcaf/adapter-kit";

/** Qwen Code rewrites a file that has no `$version` each time that it finds one. */
export const settingsFile: SharedFile = { path: ".qwen/settings.json", format: "jsonc", seed: { $version: 4 } };

const inRules = (folder: string) => ({
  context: `${folder}/contexts/{name}.md`,
  "nested-context": `${folder}/contexts/{name}.md`,
  rule: `${folder}/{name}.md`,
  "scoped-rule": `${folder}/{name}.md`,
});

const imports = { plainOnly: true };

const atBothLevels: Load[] = [
  { path: [".qwen/{rules,commands}/**/*.md", ".qwen/agents/*.md", ".qwen/skills/*/SKILL.md", settingsFile.path] },
  // Its own copy wins.
  { path: ".agents/skills/*/SKILL.md", once: "name" },
];

export const layout: Layout = {
  folder: ".qwen",
  // It reads no instruction file below the folder where it starts, so a nested context is a rule with `paths`.
  loads: [
    { path: ["QWEN.md", "AGENTS.md", ".qwen/QWEN.local.md"], imports },
    ...atBothLevels,
    { path: ".mcp.json", once: "name" },
  ],
  places: [{ ...inRules(".qwen/rules"), context: "QWEN.md" }],
  // Not QWEN.local.md, which people write by hand.
  personal: { places: [inRules(".qwen/rules/.xcaf-local")] },
};

export const globalLayout: Layout = {
  folder: ".qwen",
  loads: [{ path: ".qwen/{QWEN,AGENTS}.md" }, ...atBothLevels],
  places: [{ ...inRules(".qwen/rules"), context: ".qwen/QWEN.md" }],
};

export const homeVariables: HomeVariable[] = [{ name: "QWEN_HOME", moves: { ".qwen": "." } }];
