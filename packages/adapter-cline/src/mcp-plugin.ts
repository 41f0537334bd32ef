/** Both are from Cline's folder. */
export const SERVERS_FILE = "xcaf-mcp.json";
export const SERVERS_PLUGIN = "plugins/xcaf-mcp.js";

/**
 * Cline reads servers only from the user's settings, so this connects a project's with Cline's own client. Tools can be
 * added only while a plugin is set up, for which Cline allows four seconds.
 */
export const MCP_PLUGIN = `// Written by xcaf; do not edit. Gives Cline the tools of the MCP servers in ../${SERVERS_FILE}.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createDefaultMcpServerClientFactory, createMcpTools, InMemoryMcpManager } from "@cline/core";

const START_PATIENCE_MS = 3500;
const toolNames = new Set();

const VARIABLE = /\\$\\{([A-Za-z_]\\w*)(?::-([^}]*))?\\}/g;
const filled = (_key, value) =>
  typeof value === "string" ? value.replace(VARIABLE, (_, name, fallback = "") => process.env[name] || fallback) : value;

function readServers() {
  const text = readFileSync(new URL("../${SERVERS_FILE}", import.meta.url), "utf8");
  return Object.entries(JSON.parse(text, filled).mcpServers ?? {}).filter(([, server]) => !server.disabled);
}

async function toolsOf(manager, name, { timeout = 60, ...server }, project) {
  const local = server.command && { type: "stdio", cwd: resolve(project, server.cwd ?? ".") };
  await manager.registerServer({ name, transport: { ...server, ...local }, timeoutSeconds: timeout });
  return createMcpTools({ serverName: name, provider: manager, timeoutMs: timeout * 1000 });
}

export default {
  // Of two plugins with one name, Cline keeps one. A blueprint may have servers too.
  name: \`xcaf-mcp (\${import.meta.url})\`,
  manifest: { capabilities: ["tools", "rules", "hooks"] },
  async setup(api, { workspaceInfo, cwd, onDispose }) {
    const manager = new InMemoryMcpManager({ clientFactory: createDefaultMcpServerClientFactory() });
    onDispose(() => manager.dispose());
    const tooLate = sleep(START_PATIENCE_MS, new Error("it took too long to start"), { ref: false });
    const connecting = readServers().map(async ([name, server]) => {
      const listing = toolsOf(manager, name, server, workspaceInfo?.rootPath ?? cwd).catch((error) => error);
      const tools = await Promise.race([listing, tooLate]);
      if (!Array.isArray(tools)) {
        const content = \`The project's MCP server "\${name}" is not available (\${tools.message}). Tell the user so.\`;
        return api.registerRule({ id: \`xcaf-mcp:\${name}\`, content });
      }
      for (const tool of tools) {
        toolNames.add(tool.name);
        api.registerTool(tool);
      }
    });
    await Promise.all(connecting);
  },
  // As with Cline's own servers, subagents get none. An agent's list of tools would not restrict a plugin's.
  hooks: {
    beforeModel: ({ snapshot, request }) =>
      snapshot.parentAgentId ? { tools: request.tools.filter(({ name }) => !toolNames.has(name)) } : undefined,
    beforeTool: ({ snapshot, tool }) =>
      snapshot.parentAgentId && toolNames.has(tool.name) ? { skip: true, reason: "A subagent has no MCP tools." } : undefined,
  },
};
`;
