import type { Relay } from "@xcaf/relay/internal";
import type { Severity } from "../diagnostics/diagnostic.js";
import type { KeyPath } from "../model/kinds.js";
import type { Context, Resource, Rule, Selection } from "../selection/types.js";
import type { Boundary, Surface, TextSurface } from "./boundary.js";
import type { Reader } from "./reader.js";
import type { Runtime } from "./runtime.js";

export type Support = "native" | { level: "emulated" | "dropped"; why: string };

/** A file that the runtime reads, whoever wrote it. */
export interface Load {
  /** Globs from the project root. `{dir}/` stands for any folder below it but the runtimes' own dot folders. */
  path: string | string[];
  /** Not read when one of these exists. Each is relative to the file's own folder or, after a `/`, to the root. */
  unless?: string[];
  /** Among the loads marked `identical`, equal files count once. With `name`, a resource's name counts once. */
  once?: "identical" | "name";
  /** This copy beats the runtime's own of the same name, which is therefore not written if it would be the same. */
  wins?: boolean;
  /** Another runtime's config, which it merges with its own. A setting there that its own lacks gets a warning. */
  merges?: boolean;
  /** The runtime cuts the file here. */
  maxBytes?: number;
  /** Read only by a session that starts in its folder, together with the files above it. They share `maxBytes`. */
  fromInside?: boolean;
  /** The runtime expands `@path` in this file. Left out, core writes the imported text in its place. */
  imports?: {
    /** It follows only a file name with an extension, between spaces. */
    plainOnly?: boolean;
    /** It takes any other `@word` for an import too, and puts an error in its place. */
    greedy?: boolean;
    /** A file that it both loads and imports counts once. */
    once?: boolean;
  };
}

/**
 * One way to lay out contexts and rules. A path with `{name}` holds one text, and the adapter renders it. In any
 * other, core joins the texts, so that targets can share the file. `{dir}` is a nested context's folder, and
 * `{slug}` is `{name}` with `-` for `/`, where the runtime reads no subfolders.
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

/** A place for one user's texts. No other runtime should read its files. */
export interface PersonalPlace extends Place {
  /** The runtime reads these files only if a shared file has these values. */
  listedIn?: Pick<ClaimOutput, "path" | "format" | "seed"> & { values: Record<string, unknown> };
}

/** Where the outputs of `xcaf.local/` go. Any that is not named here goes to its usual file, if the team has none. */
export interface PersonalLayout {
  /** Best first. Left out, the layout's first place, for the texts that have a file to themselves there. */
  places?: PersonalPlace[];
  /** By a shared file's path: a second file of the same format, which the runtime merges over it. */
  localFiles?: Record<string, string>;
  /**
   * The setting at `key` lists globs of files that the runtime skips. With it, a personal text can replace one that has
   * a file to itself below `folder`.
   */
  skipList?: Pick<ClaimOutput, "path" | "format" | "seed"> & { key: string; folder: string };
}

export interface Layout {
  /** Where pass-through files go, such as `.acme`. */
  folder: string;
  /** Include other runtimes' files: that is how core avoids loading a text twice. */
  loads: Load[];
  /** Best first. */
  places: [Place, ...Place[]];
  /** Places that no other runtime reads, for a project whose imported files cannot move out of the way. */
  sparePlaces?: Place[];
  /** The runtime reads hooks only at the top of a repository, so a project in a subfolder gets a warning. */
  hooksOnlyAtTop?: boolean;
  /** Likewise, other folders that it reads only there, such as `.acme/agents`. */
  foldersOnlyAtTop?: string[];
  /**
   * Globs of the files that the runtime passes over if git ignores them, so that `gitignore: true` gets a warning. `how`
   * follows the runtime's name in it.
   */
  skipsIgnored?: { paths: string[]; how: string };
  personal?: PersonalLayout;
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
  /** What the user must trust or approve before this has any effect. Shown whenever the output is written. */
  needs?: string;
}

export interface FileOutput extends OutputBase {
  content: string | Uint8Array;
  executable?: boolean;
  /** The runtime edits this file. Once it has, xcaf leaves the file alone. */
  editable?: boolean;
  /** Where it goes, with its resource's other files, if another target wants other bytes at `path`. */
  otherwise?: string;
}

/** One key of a shared file or, with `entry`, one entry of the array at that key. */
export interface Claim {
  key: string[];
  value: unknown;
  entry?: boolean;
  /**
   * For a map of wildcards in which the last match wins: the values that it can hold, weakest first. The key is kept
   * after weaker ones that it overlaps and before stronger ones, whoever wrote those.
   */
  precedence?: readonly string[];
}

/**
 * `json` is for a runtime that refuses comments, and `jsonc` for one that takes them. `json-escaped` is for one that
 * strips comments without regard to strings: a slash that could start or end one is written as an escape.
 */
export type SharedFormat = "json" | "jsonc" | "json-escaped" | "toml";

export const SHARED_FORMATS: readonly SharedFormat[] = ["json", "jsonc", "json-escaped", "toml"];

export interface ClaimOutput extends OutputBase {
  format: SharedFormat;
  claims: Claim[];
  /** Top-level keys that a new file starts with, such as `$schema`. They are never forced on an existing file. */
  seed?: Record<string, unknown>;
  /** Values of the sources that would break the file. Import keeps them in the sources, and apply takes them out. */
  leftOut?: Claim[];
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

/** `global` is the user level: the output root is the home folder. */
export type Scope = "project" | "global";

/** An environment variable that names another folder for a runtime's user-level files. */
export interface HomeVariable {
  name: string;
  /** Each file or folder that it moves: its usual path from the home folder, with its path from the named folder. */
  moves: Record<string, string>;
}

export interface RenderInput extends Selection {
  scope: Scope;
  /** The `folder` of that scope's layout. */
  folder: string;
  /** Where `folder` really is, absolute and with `/`, if a home variable has moved it. Outputs keep their usual paths. */
  movedFolder?: string;
  /** The project has blueprints, so config that a runtime locks should not depend on which one is applied. */
  switchable: boolean;
  /** Other targets are compiled into the same folder. For a target that the project lists, only listed ones count. */
  hasCompany: boolean;
  /** The ids of those other targets. An older xcaf leaves this out. */
  otherTargets?: string[];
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

export interface PluginInput {
  project: {
    name: string;
    description?: string;
    author?: string;
    homepage?: string;
    repository?: string;
    license?: string;
  };
  files: Pick<FileOutput, "path" | "content" | "executable" | "surface">[];
  values: Record<string, Record<string, unknown>>;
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
  /** From the home folder. Left out, the adapter has no user level. */
  globalLayout?: Layout;
  /** The first of these that is set, and not empty, decides where the user level is. */
  homeVariables?: HomeVariable[];
  relay?: Relay;
  /** For `import`. This and `runtime` return modules, so that a compile loads neither. */
  reader?(): Promise<{ default: Reader }>;
  /** For `export`: lays a build out as a plugin. `values` holds what the build puts in each shared file. */
  plugin?(input: PluginInput): { files: Pick<FileOutput, "path" | "content" | "executable">[]; leftOut: string[] };
  /** For `probe`, `verify` and `dispatch`. */
  runtime?(): Promise<{ default: Runtime }>;
  /** Pure: the same input gives the same outputs. */
  render(input: RenderInput): Rendered;
}

export const labelOf = ({ label, id }: Pick<Adapter, "id" | "label">): string => label ?? id;

/** The adapter as it acts in a scope. */
export const inScope = (adapter: Adapter, scope: Scope): Adapter | undefined =>
  scope === "project"
    ? adapter
    : adapter.globalLayout && { ...adapter, layout: adapter.globalLayout, relay: undefined };
