import type { PackForm } from "@xcaf/adapter-kit/read";
import { hookDialect } from "./hooks.js";

const skills = { from: "skills", key: "skills", to: ".cursor/skills" };
const rules = { from: "rules", key: "rules", to: ".cursor/rules", extensions: [".mdc", ".md", ".markdown"] };

export const packForms: PackForm[] = [
  {
    label: "a Cursor plugin",
    manifest: ".cursor-plugin/plugin.json",
    marketplace: ".cursor-plugin/marketplace.json",
    skills,
    rules,
    agents: { from: "agents", key: "agents", to: ".cursor/agents", extensions: [".md", ".mdc", ".markdown"] },
    commands: {
      from: "commands",
      key: "commands",
      to: ".cursor/commands",
      extensions: [".md", ".mdc", ".markdown", ".txt"],
    },
    hooks: { from: "hooks/hooks.json", key: "hooks", to: ".cursor/hooks.json", under: "hooks" },
    servers: { from: "mcp.json", key: "mcpServers", to: ".cursor/mcp.json", under: "mcpServers" },
    variables: { root: ["CURSOR_PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"] },
    hookRoot: hookDialect.root,
    hasRelativePaths: true,
    unsupported: { keys: ["variables"] },
  },
  { label: "a collection of Cursor rules", skills, rules: { ...rules, extensions: [".mdc"] } },
];
