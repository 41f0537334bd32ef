import type { HomeVariable, Layout, Load } from "@xcaf/adapter-kit";

const TEXT_FILES = "*.{md,markdown,txt}";

// Folders are read one level deep, and every rule is always on.
const asRules = (prefix = "") => ({
  context: `.cline/rules/${prefix}context-{slug}.md`,
  rule: `.cline/rules/${prefix}{slug}.md`,
});

const skillsIn = (own: string, others: string): Load[] => [
  { path: `${own}/skills/*/SKILL.md`, once: "name" },
  { path: `${others}/skills/*/SKILL.md`, once: "name", wins: true },
];

export const layout: Layout = {
  folder: ".cline",
  hooksOnlyAtTop: true,
  foldersOnlyAtTop: [".cline/agents", ".cline/skills", ".cline/plugins"],
  loads: [
    { path: ["AGENTS.md", ".clinerules", `{.clinerules,.cline/rules}/${TEXT_FILES}`] },
    ...skillsIn("{.clinerules,.cline}", "{.claude,.agents}"),
  ],
  places: [{ ...asRules(), context: "AGENTS.md" }, asRules()],
  personal: { places: [asRules("xcaf-local-")] },
};

export const globalLayout: Layout = {
  folder: ".cline",
  loads: [
    { path: [".agents/AGENTS.md", `{.cline/rules,Cline/Rules,Documents/Cline/Rules}/${TEXT_FILES}`] },
    ...skillsIn(".cline", ".agents"),
  ],
  places: [asRules()],
};

export const homeVariables: HomeVariable[] = [
  { name: "CLINE_DIR", moves: { ".cline": "." } },
  { name: "CLINE_DATA_DIR", moves: { ".cline/data": "." } },
];
