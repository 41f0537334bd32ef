import type { PackForm } from "@xcaf/adapter-kit/read";
import { hookDialect } from "./hooks.js";

export const packForms: PackForm[] = [
  {
    label: "a Codex plugin",
    manifest: ".codex-plugin/plugin.json",
    marketplace: ".agents/plugins/marketplace.json",
    skills: { from: "skills", key: "skills", adds: true, to: ".agents/skills" },
    hooks: { from: "hooks/hooks.json", key: "hooks", to: ".codex/hooks.json", under: "hooks" },
    servers: { from: ".mcp.json", key: "mcpServers", to: ".codex/config.toml", under: "mcp_servers" },
    variables: { root: ["PLUGIN_ROOT", "CLAUDE_PLUGIN_ROOT"], data: ["PLUGIN_DATA", "CLAUDE_PLUGIN_DATA"] },
    hookRoot: hookDialect.root,
    hasRelativePaths: true,
    unsupported: { paths: [".app.json"] },
  },
];
