import type { PackForm } from "@xcaf/adapter-kit/read";
import { hookDialect } from "./hooks.js";

const SETTINGS = ".gemini/settings.json";

export const packForms: PackForm[] = [
  {
    label: "a Gemini CLI extension",
    manifest: "gemini-extension.json",
    context: { from: "GEMINI.md", key: "contextFileName", to: "GEMINI.md" },
    skills: { from: "skills", to: ".gemini/skills" },
    agents: { from: "agents", to: ".gemini/agents", extensions: [".md"] },
    commands: { from: "commands", to: ".gemini/commands", extensions: [".toml"] },
    hooks: { from: "hooks/hooks.json", to: SETTINGS, under: "hooks" },
    servers: { key: "mcpServers", to: SETTINGS, under: "mcpServers", ignores: ["trust"] },
    variables: { root: ["extensionPath"], project: ["workspacePath"] },
    hookRoot: hookDialect.root,
    unsupported: { paths: ["policies/**"], keys: ["excludeTools", "settings", "themes", "plan"] },
  },
];
