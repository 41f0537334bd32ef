import { geminiFamily, type McpDialect } from "@xcaf/adapter-kit";

export const mcpDialect: McpDialect = {
  ...geminiFamily.mcp,
  variables: {
    expands: ["braces", "default", "bare"],
    // The default of a variable that nobody sets gives a dollar sign. `env` and `headers` are then expanded once more.
    escape: (text, key) => `\${XCAF_UNSET:-${key === "env" || key === "headers" ? "\\$" : "$"}}${text.slice(1)}`,
  },
};
