import type { PackForm } from "@xcaf/adapter-kit/read";
import { hookDialect } from "./hooks.js";

const parts = {
  skills: { from: "skills", key: "skills", adds: true, to: ".claude/skills" },
  agents: { from: "agents", key: "agents", to: ".claude/agents", extensions: [".md"] },
  commands: { from: "commands", key: "commands", to: ".claude/commands", extensions: [".md"] },
  hooks: { from: "hooks/hooks.json", key: "hooks", adds: true, to: ".claude/settings.json", under: "hooks" },
  servers: { from: ".mcp.json", key: "mcpServers", adds: true, to: ".mcp.json", under: "mcpServers" },
  variables: {
    root: ["CLAUDE_PLUGIN_ROOT"],
    data: ["CLAUDE_PLUGIN_DATA"],
    project: ["CLAUDE_PROJECT_DIR"],
    options: { name: "user_config", key: "userConfig" },
  },
  hookRoot: hookDialect.root,
  unsupported: {
    paths: ["{bin,output-styles,themes,monitors,workflows}/**", ".lsp.json", "settings.json"],
    keys: ["lspServers", "outputStyles", "channels", "dependencies", "settings", "workflows", "experimental"],
  },
  // Its hooks are the only ones that the runner gives to every runtime.
  priority: 1,
};

export const packForms: PackForm[] = [
  {
    ...parts,
    label: "a Claude Code plugin",
    manifest: ".claude-plugin/plugin.json",
    marketplace: ".claude-plugin/marketplace.json",
  },
  {
    ...parts,
    label: "a Claude Code plugin with no manifest",
    rules: { from: "rules", to: ".claude/rules", extensions: [".md"] },
  },
  // The standard belongs to no runtime. It is read here since its skills and servers are written as Claude Code's are.
  {
    label: "an Agent Plugins package",
    manifest: "plugin.json",
    schemaHost: "agent-plugins.org",
    // It holds less than any runtime's own form.
    priority: -1,
    skills: { from: "skills", to: ".claude/skills" },
    servers: { from: "mcp.json", to: ".mcp.json", under: "mcpServers" },
    variables: { root: ["PLUGIN_ROOT"], data: ["PLUGIN_DATA"] },
    hasRelativePaths: true,
    startsServersInRoot: true,
    unsupported: { paths: ["{com,dev,io,org,ai}.*/*/**", "{com,dev,io,org,ai}.*/*"], keys: ["extensions"] },
  },
];
