import type { Severity } from "../diagnostics/diagnostic.js";
import type { KeyPath } from "../model/kinds.js";
import type { Context, Resource, Rule, Selection } from "../selection/types.js";
import type { Boundary, Surface, TextSurface } from "./boundary.js";
import type { Relay } from "./relay.js";

export type Support = "native" | { level: "emulated" | "dropped"; why: string };

/** A file that the runtime reads, whoever wrote it. */
export interface Load {
  /** A glob from the project root. */
  path: string;
  /** Not read when one of these exists. Each is relative to the file's own folder. */
  unless?: string[];
  /** Among the loads marked `identical`, equal files count once. With `name`, a resource's name counts once. */
  once?: "identical" | "name";
  /** The runtime cuts the file here. */
  maxBytes?: number;
}

/**
 * One way to lay out contexts and rules. A path with `{name}` holds one text, and the adapter renders it. In any
 * other, core joins the texts, so that targets can share the file. `{dir}` is a nested context's folder.
 */
export interface Place {
  context: string;
  rule: string;
  /** Left out, it goes with the contexts and says where it applies. */
  "nested-context"?: string;
  /** Left out, it goes with the rules and says where it applies. */
  "scoped-rule"?: string;
  /** Left out, it is always on, with a note. */
  "on-demand-rule"?: string;
}

export interface Layout {
  /** Where pass-through files go, such as `.acme`. */
  folder: string;
  /** Include other runtimes' files: that is how core avoids loading a text twice. */
  loads: Load[];
  /** Best first. */
  places: [Place, ...Place[]];
}

/** A context or rule that has a file to itself. */
export interface Placement {
  path: string;
  surface: TextSurface;
  resource: Context | Rule;
  /** Its text, led by a line on where it applies if this file cannot scope it. */
  body: string;
}

export type OutputSurface = Surface | "relay" | "other";

interface OutputBase {
  /** From the output root, with `/`. */
  path: string;
  surface: OutputSurface;
  from: Resource[];
}

export interface FileOutput extends OutputBase {
  content: string | Uint8Array;
  executable?: boolean;
  /** The runtime edits this file. Once it has, xcaf leaves the file alone. */
  editable?: boolean;
}

/** One key of a shared file or, with `entry`, one entry of the array at that key. */
export interface Claim {
  key: string[];
  value: unknown;
  entry?: boolean;
}

/** `json` is for a runtime that refuses comments, `jsonc` for one that takes them. */
export type SharedFormat = "json" | "jsonc" | "toml";

export interface ClaimOutput extends OutputBase {
  format: SharedFormat;
  claims: Claim[];
  /** Top-level keys that a new file starts with, such as `$schema`. They are never forced on an existing file. */
  seed?: Record<string, unknown>;
}

export type Output = FileOutput | ClaimOutput;

export interface Note {
  code: string;
  severity: Severity;
  message: string;
  remedy: string;
  resource?: Resource;
  key?: KeyPath;
  /** Something is allowed that the manifest forbids. Such a note cannot be suppressed. */
  restriction?: boolean;
}

export interface RenderInput extends Selection {
  /** The place that core chose, from `layout.places`. */
  place: Place;
  /** The only contexts and rules that the adapter writes. The others are joined by core, relayed, or another's. */
  placements: Placement[];
  /** The project's `model-tier-<alias>` variables. */
  modelAliases: Record<string, string>;
  /** Set when the relay is to be installed, with this many hooks for each event. */
  relay?: { hooks: number };
}

export interface Rendered {
  outputs: Output[];
  notes?: Note[];
  /** Agents whose start differs from the boundary's `subagents.custom`, because of a key in their definition. */
  agentsStartWith?: Record<string, "session" | "nothing">;
}

export interface Adapter {
  contract: 1;
  id: string;
  /** The runtime's name, for messages. */
  label?: string;
  /** By kind (`agent`) and by field (`agent.model`). What is not declared is dropped, with a note. */
  supports: Record<string, Support>;
  boundary: Boundary;
  layout: Layout;
  relay?: Relay;
  /** Pure: the same input gives the same outputs. */
  render(input: RenderInput): Rendered;
}

export const labelOf = ({ label, id }: Adapter): string => label ?? id;
