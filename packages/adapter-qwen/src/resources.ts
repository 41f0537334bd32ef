import {
  type Command,
  type Fields,
  geminiFamily,
  listOf,
  type McpDialect,
  type Models,
  type PromptSyntax,
  permissionRules,
  providerKeys,
  type Rule,
  type Skill,
} from "@xcaf/adapter-kit";
import { entriesFor, languageRules } from "./permissions.js";

// It works with any provider, so no model is its flagship. `fast` stands for the user's own `fastModel`.
export const models: Models = {
  aliases: { fast: "fast" },
  accepts:
    /^(inherit$|coder-model$|qwen|glm-|kimi-|deepseek-|minimax-|(openai(-responses)?|anthropic|gemini|vertex-ai):)/i,
};

export const mcpDialect: McpDialect = { ...geminiFamily.mcp, variables: { expands: ["braces", "bare"] } };

export const promptSyntax: PromptSyntax = { id: "qwen", ...geminiFamily.commandSyntax };

export const ruleFields: Fields<Rule> = { description: "description", paths: "paths" };

export const skillFields: Fields<Skill> = {
  name: "name",
  description: "description",
  "when-to-use": "when_to_use",
  license: "license",
  "allowed-tools": {
    key: "allowedTools",
    write(allow, spot) {
      // The notes are about this key, and not about a list `allow` below it.
      const entries = permissionRules({ allow }, { ...spot, below: () => spot }).flatMap(entriesFor(spot.input));
      return entries.length > 0 ? entries : undefined;
    },
    read: (entries) => languageRules(entries),
  },
  "disable-model-invocation": "disable-model-invocation",
  "user-invocable": "user-invocable",
  "argument-hint": "argument-hint",
  paths: listOf("paths"),
  metadata: "metadata",
  provider: providerKeys("model", "priority"),
};

export const commandFields: Fields<Command> = {
  description: "description",
  "argument-hint": "argument-hint",
  "disable-model-invocation": "disable-model-invocation",
};
