// What Gemini CLI shares with the runtimes that were forked from it.
import type { Agent } from "@xcaf/core";
import { listOf } from "../render/fields.js";
import { byTransport, LEFT_OUT, type McpDialect } from "../render/mcp.js";
import { type Rendering, spotOf } from "../render/notes.js";
import { oauthField } from "../render/oauth.js";
import type { PromptSyntax } from "../render/placeholders.js";
import { promptOf } from "../render/skills.js";

/** The `mcpServers` of its settings file. Each runtime adds the `variables` that it expands. */
const mcp: McpDialect = {
  fields: {
    type: byTransport,
    command: "command",
    args: listOf("args"),
    cwd: "cwd",
    env: "env",
    url: byTransport,
    headers: "headers",
    oauth: oauthField({
      places: {
        "client-id": "oauth.clientId",
        "client-secret": "oauth.clientSecret",
        "redirect-uri": "oauth.redirectUri",
        scopes: "oauth.scopes",
      },
      rest: "oauth",
    }),
    "auth-provider-type": "authProviderType",
    disabled: LEFT_OUT,
    "disabled-tools": listOf("excludeTools"),
  },
  env: (name) => `\${${name}}`,
  transport: (transport, { url, disabled }) =>
    disabled ? undefined : { stdio: {}, http: { httpUrl: url }, sse: { url } }[transport],
};

/** It finds the end of a placeholder by counting braces. This follows them three deep. */
const BALANCED = String.raw`(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})+`;
const isBalanced = (text: string) => new RegExp(`^${BALANCED}$`).test(text);

/** A command's placeholders. Each runtime adds its `id`. */
const commandSyntax: Omit<PromptSyntax, "id"> = {
  forms: {
    arguments: { pattern: /\{\{args\}\}/g, write: () => "{{args}}" },
    shell: {
      pattern: new RegExp(`!\\{(${BALANCED})\\}`, "g"),
      write: (command) => (isBalanced(command) ? `!{${command}}` : undefined),
    },
    // It reads no file outside the project, and git has revisions such as `@{upstream}`.
    file: {
      pattern: /(?<!\w)@\{(?!(?:u|upstream|push|-?\d+)\})([^{}]+)\}/g,
      write: (path) => (/^(~|\.\.)\//.test(path) ? undefined : `@{${path.replace(/^\.\/(?=[^.]*[^./]$)/, "")}}`),
    },
  },
  // An empty shell placeholder runs nothing, asks nothing and leaves nothing.
  escape: { pattern: /[!@](?=\{)|\{(?=\{args\}\})/g, after: "!{}" },
  // Files are put in before commands run. The shell takes the quotes away, unless they are inside single ones.
  shellEscape: { pattern: /@(?=\{[^{])(?<!'[^\n]*)/g, after: '""' },
  alwaysArguments: "{{args}}",
};

/**
 * An agent's prompt is a template, and a `${name}` that the runtime has no value for fails the spawn. `unknown` is a
 * global pattern for those, with the name as its first group.
 */
function agentPrompt(rendering: Rendering, agent: Agent, unknown: RegExp): string {
  const prompt = promptOf(agent);
  const escaped = prompt.replace(unknown, "$\\{$1}");
  if (escaped !== prompt)
    spotOf(rendering, agent).warn("Each ${NAME} in its prompt is written $\\{NAME}, or the spawn would fail.");
  return escaped;
}

/** The way back from `agentPrompt`, for import. */
const unescapedPrompt = (prompt: string): string => prompt.replace(/\$\\\{(\w+)\}/g, "$${$1}");

export const geminiFamily = { mcp, commandSyntax, agentPrompt, unescapedPrompt };
