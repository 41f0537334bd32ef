import type { Identity, ManifestFields, ResourceKind } from "../model/kinds.js";

/** What a resource's per-target keys say for the target at hand. */
export interface ForTarget {
  /** Keys to give the runtime verbatim. A null takes a key away. */
  native: Record<string, unknown>;
  /** `targets.<target>.provider`. */
  provider: Record<string, unknown>;
  /** Where its file goes, if not in the usual place. */
  output?: string;
  /** Its author has asked not to be told what is lost. */
  quiet: boolean;
}

type Selected<K extends ResourceKind> = Omit<ManifestFields<K>, "name" | "targets" | "except" | "native" | "output"> &
  Identity<K> &
  ForTarget;

/** With `blueprint` set, the body already holds that blueprint's contexts and rules. */
export type Agent = Selected<"agent">;
export type Skill = Selected<"skill">;
export type Command = Selected<"command">;
/** `activation` is the effective one, and `paths` is set only with `path-glob`. */
export type Rule = Selected<"rule"> & { activation: NonNullable<ManifestFields<"rule">["activation"]> };
export type Context = Selected<"context">;
export type Workflow = Selected<"workflow">;
export type Hooks = Selected<"hooks">;
export type McpServer = Selected<"mcp">;
/** Named `<agent>/<entry>`. */
export type Memory = Selected<"memory"> & { title?: string };
export type Settings = Selected<"settings">;
export type Policy = Selected<"policy">;

export type Resource =
  Agent | Skill | Command | Rule | Context | Workflow | Hooks | McpServer | Memory | Settings | Policy;

/** What one target gets under one blueprint. Lists are in name order, the default context first. */
export interface Selection {
  agents: Agent[];
  skills: Skill[];
  commands: Command[];
  rules: Rule[];
  contexts: Context[];
  /** Empty unless the adapter supports `workflow` natively: otherwise they have become skills, commands and rules. */
  workflows: Workflow[];
  /** Includes the servers written inside the settings block. */
  mcp: McpServer[];
  memory: Memory[];
  policies: Policy[];
  /** Includes the hooks written inside the settings block. */
  hooks?: Hooks;
  settings?: Settings;
}
