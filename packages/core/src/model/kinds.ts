import type * as z from "zod";
import type { Location } from "../diagnostics/diagnostic.js";
import { brief } from "./brief.js";
import { hooks } from "./hooks.js";
import { policy } from "./policy.js";
import { blueprint, global, project } from "./project.js";
import { agent, command, context, mcp, memory, rule, skill, template, workflow } from "./resources.js";
import { settings } from "./settings.js";

const resourceSchemas = { agent, skill, command, rule, context, workflow, hooks, mcp, memory, settings, policy };

export const schemas = { project, global, blueprint, brief, template, ...resourceSchemas };

export type Kind = keyof typeof schemas;
export type ResourceKind = keyof typeof resourceSchemas;
export type ManifestFields<K extends Kind> = z.infer<(typeof schemas)[K]>;

export const RESOURCE_KINDS = Object.keys(resourceSchemas) as ResourceKind[];
export const KINDS_WITH_BODY: readonly Kind[] = ["agent", "skill", "command", "rule", "context", "memory", "brief"];

export const isKind = (word: string): word is Kind => Object.hasOwn(schemas, word);
export const isResourceKind = (word: string): word is ResourceKind => Object.hasOwn(resourceSchemas, word);

export type KeyPath = readonly (string | number)[];

export interface Origin {
  /** The source files, base first. */
  files: string[];
  /** Where a key's value is written, or the nearest key above it that is. */
  at(path?: KeyPath): Location;
  /** @internal The path of a key in its header, for a resource that is written inside another. */
  pathInHeader?(key: string): KeyPath;
  /** @internal Where a piece of the body is written, if it is written as such. */
  inBody?(piece: string): Location | undefined;
  /** The name of the pack that it comes from. */
  pack?: string;
  /** @internal Where its relative paths start, if its pack has an `at`. */
  folder?: string;
}

export interface Asset {
  /** Below the resource's folder, such as `scripts/run.sh`. */
  path: string;
  content: Uint8Array | string;
  executable: boolean;
  source: string;
}

export interface Identity<K extends Kind = Kind> {
  kind: K;
  name: string;
  body: string;
  assets: Asset[];
  origin: Origin;
}

/** A checked manifest, with variables and references filled in. */
export type Manifest<K extends Kind = Kind> = K extends Kind ? ManifestFields<K> & Identity<K> : never;

export const describe = ({ kind, name }: { kind: string; name: string }): string => `${kind} "${name}"`;
