import type { Layout } from "@xcaf/adapter-kit";

const maxBytes = 24_000;

// Folders are read one level deep, and an instructions file below the root is not read at all.
function asRules(folder: string, prefix = "") {
  const rule = `${folder}/rules/${prefix}{slug}.md`;
  const context = `${folder}/rules/${prefix}context-{slug}.md`;
  return { context, "nested-context": context, rule, "scoped-rule": rule, "on-demand-rule": rule };
}

export const layout: Layout = {
  folder: ".agents",
  // Not measured: https://github.com/dyoshikawa/rulesync/issues/981
  skipsIgnored: {
    paths: [".agents/{rules,workflows}/**"],
    how: "is reported to skip the rules and workflows that .gitignore lists",
  },
  loads: [
    { path: "{,.agents/}{AGENTS,GEMINI}.md", maxBytes },
    { path: ".agents/rules/*.md", maxBytes },
    { path: ".agents/skills/*/SKILL.md" },
  ],
  places: [{ ...asRules(".agents"), context: "GEMINI.md" }, asRules(".agents")],
  personal: { places: [asRules(".agents", "xcaf-local-")] },
};

export const globalLayout: Layout = {
  folder: ".gemini/config",
  loads: [
    { path: ".gemini/{,config/}{AGENTS,GEMINI}.md", maxBytes },
    { path: ".gemini/config/rules/*.md", maxBytes },
    { path: ".gemini/{,config/}skills/*/SKILL.md", once: "name" },
  ],
  places: [{ ...asRules(".gemini/config"), context: ".gemini/config/GEMINI.md" }],
};
