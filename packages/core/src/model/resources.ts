import * as z from "zod";
import { count, flag, list, resourceFields, text, textMap } from "./fields.js";
import { hookEvents } from "./hooks.js";

export const mcp = z.strictObject({
  ...resourceFields,
  dialect: text,
  type: text,
  command: text,
  args: list,
  cwd: text,
  env: textMap,
  url: text,
  headers: textMap,
  oauth: textMap,
  "auth-provider-type": text,
  disabled: flag,
  "disabled-tools": list,
});

export const mcpServers = z.record(z.string(), mcp).optional();

export const agent = z.strictObject({
  ...resourceFields,
  description: z.string(),
  model: text,
  effort: text,
  "max-turns": count,
  tools: list,
  "disallowed-tools": list,
  readonly: flag,
  "permission-mode": text,
  isolation: text,
  color: text,
  "initial-prompt": text,
  background: flag,
  "disable-model-invocation": flag,
  "user-invocable": flag,
  memory: list,
  skills: list,
  rules: list,
  mcp: list,
  assertions: list,
  "mcp-servers": mcpServers,
  hooks: hookEvents,
  blueprint: text,
});

export const skill = z.strictObject({
  ...resourceFields,
  "when-to-use": text,
  license: text,
  "argument-hint": text,
  "allowed-tools": list,
  paths: list,
  "disable-model-invocation": flag,
  "user-invocable": flag,
  metadata: textMap,
  artifacts: list,
});

export const command = z.strictObject({
  ...resourceFields,
  dialect: text,
  "argument-hint": text,
  "allowed-tools": list,
  model: text,
  agent: text,
  "disable-model-invocation": flag,
});

export const rule = z.strictObject({
  ...resourceFields,
  activation: z.enum(["always", "path-glob", "model-decided", "manual-mention", "explicit-invoke"]).optional(),
  paths: list,
  "always-apply": flag,
  "exclude-agents": z.array(z.enum(["code-review", "cloud-agent"])).optional(),
});

export const context = z.strictObject({ ...resourceFields, targets: list, default: flag, path: text });

export const workflow = z.strictObject({
  ...resourceFields,
  steps: z.array(z.strictObject({ name: z.string(), description: text, skill: text, instructions: text })).min(1),
  activation: list,
  artifacts: list,
});

export const memory = z.strictObject(resourceFields);

export const template = z.strictObject({ name: text, description: text, "default-target": text });
