import {
  listOf,
  type McpDialect,
  mcpJson,
  type Output,
  oauthField,
  type Rendering,
  serverClaims,
} from "@xcaf/adapter-kit";
import { trustFor } from "./trust.js";

export const EDITOR_FILE = ".vscode/mcp.json";

export const mcpDialect: McpDialect = {
  ...mcpJson,
  fields: {
    ...mcpJson.fields,
    cwd: "cwd",
    oauth: oauthField({
      places: { "client-id": "oauthClientId", scopes: "oauthScopes", "callback-port": "auth.redirectPort" },
    }),
    "disabled-tools": listOf("excludeTools"),
  },
  variables: { expands: ["braces", "default", "bare"], isShared: true },
};

/** For VS Code's own file, where a server goes only because its `output` says so. */
export const editorDialect: McpDialect = {
  ...mcpJson,
  fields: { ...mcpJson.fields, cwd: "cwd" },
  env: (name) => `\${env:${name}}`,
  variables: { expands: ["prefixed", "editor", "input"] },
};

function editorOutputs(rendering: Rendering): Output[] {
  const { input, notes } = rendering;
  for (const server of input.mcp) {
    notes.push({
      code: "SERVER_EDITOR_ONLY",
      // Another target may write the server to .mcp.json.
      severity: input.hasCompany ? "info" : "warning",
      message: `Copilot's CLI does not read ${EDITOR_FILE}, so it has the server "${server.name}" only if that is in .mcp.json too.`,
      remedy: "Remove its `output` to move it to .mcp.json.",
      resource: server,
      key: ["output"],
    });
  }
  return serverClaims(rendering, editorDialect, { path: EDITOR_FILE, format: "jsonc", key: "servers" });
}

export function mcpOutputs(rendering: Rendering): Output[] {
  const { input } = rendering;
  const only = (isForEditor: boolean): Rendering => ({
    ...rendering,
    input: { ...input, mcp: input.mcp.filter(({ output }) => (output === EDITOR_FILE) === isForEditor) },
  });
  // Not .github/mcp.json, which Copilot ignores once .mcp.json exists.
  const path = input.scope === "global" ? ".copilot/mcp-config.json" : ".mcp.json";
  return [
    ...serverClaims(only(false), mcpDialect, { path, format: "json", key: "mcpServers", needs: trustFor(rendering) }),
    ...editorOutputs(only(true)),
  ];
}
