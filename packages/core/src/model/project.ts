import * as z from "zod";
import { count, flag, list, targetOptions, text } from "./fields.js";

export const SWITCHING_MODES = ["relay", "isolated", "files"] as const;
export type Switching = (typeof SWITCHING_MODES)[number];

const packEntry = z.strictObject({ source: z.string(), name: text, path: text, only: list, at: text, allow: text });

/** One entry of `packs`. */
export type PackEntry = z.infer<typeof packEntry>;

export const project = z.strictObject({
  name: text,
  description: text,
  author: text,
  homepage: text,
  repository: text,
  license: text,
  targets: list,
  extends: text,
  packs: z.array(packEntry).optional(),
  gitignore: flag,
  switching: z.enum(SWITCHING_MODES).optional(),
  "default-blueprint": text,
  adapters: list,
  accept: list,
  "backup-dir": text,
  "allowed-env-vars": list,
  test: z.strictObject({ "cli-path": text, "judge-model": text, task: text, "max-turns": count }).optional(),
  "target-options": targetOptions,
});

/** The keys that hold resources, in a `global` manifest and in a blueprint, with the kind that each holds. */
export const KIND_OF_LIST = {
  agents: "agent",
  skills: "skill",
  commands: "command",
  rules: "rule",
  contexts: "context",
  workflows: "workflow",
  mcp: "mcp",
  memory: "memory",
  policies: "policy",
} as const;
export type ListKey = keyof typeof KIND_OF_LIST;
export const LIST_KEYS = Object.keys(KIND_OF_LIST) as ListKey[];

const forEachList = <T>(schema: T) => Object.fromEntries(LIST_KEYS.map((key) => [key, schema])) as Record<ListKey, T>;

// Each inline resource is checked later, as a manifest of its own kind.
const inline = z.record(z.string(), z.unknown()).optional();

export const global = z.strictObject({
  extends: text,
  targets: list,
  settings: inline,
  hooks: inline,
  templates: inline,
  ...forEachList(inline),
});

export const blueprint = z.strictObject({
  name: text,
  description: text,
  extends: text,
  targets: list,
  settings: text,
  hooks: text,
  ...forEachList(list),
});
