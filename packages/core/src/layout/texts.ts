import type { TextSurface } from "../adapter/boundary.js";
import type { Layout } from "../adapter/contract.js";
import { describe } from "../model/kinds.js";
import type { Context, Rule, Selection } from "../selection/types.js";
import { oncePer } from "../util/collections.js";

/** A context or rule as one target should get it. */
export interface Text {
  /** Such as `rule "style"`. */
  id: string;
  surface: TextSurface;
  resource: Context | Rule;
}

export const isAlwaysOn = (surface: TextSurface): boolean => surface === "context" || surface === "rule";

function surfaceOf(resource: Context | Rule, layout: Layout): TextSurface {
  if (resource.kind === "context") return resource.path ? "nested-context" : "context";
  if (resource.activation === "path-glob") return "scoped-rule";
  return resource.activation !== "always" && layout.places[0]["on-demand-rule"] ? "on-demand-rule" : "rule";
}

export const textsOf = ({ contexts, rules }: Pick<Selection, "contexts" | "rules">, layout: Layout): Text[] =>
  [...contexts.filter(({ body }) => body !== ""), ...rules].map((resource) => ({
    id: describe(resource),
    surface: surfaceOf(resource, layout),
    resource,
  }));

function scopedTextOf(resource: Context | Rule): string {
  const globs = resource.kind === "rule" ? (resource.paths ?? []) : resource.path ? [`${resource.path}/**`] : [];
  if (globs.length === 0 || resource.body === "") return resource.body;
  const scope = globs.map((glob) => `\`${glob}\``).join(", ");
  return `Only for files that match ${scope}:\n\n${resource.body}\n\n(End of the part for ${scope}.)`;
}

/**
 * For a file or a relay message that cannot be scoped to paths: the text, headed by its globs.
 * It is made once, since every target and every blueprint asks for it several times.
 */
export const withScope = oncePer(scopedTextOf);

/** Whether a text says nothing but `@path`. */
export const isOneImport = (body: string): boolean => /^@\S+$/.test(body);

export const joinTexts = (bodies: string[]): string => bodies.filter(Boolean).join("\n\n");

/** A text with a key that is equal for the targets that get the same words. An override can make them differ. */
export interface Variant extends Text {
  key: string;
  /** The imported files that hold it and that this target relies on. They never move. */
  homes?: FileForText[];
  /** Set if it has references. */
  referring?: Referring;
}

/** A file for one text, as a place or an `output` gives it. */
export interface FileForText {
  path: string;
  /** The kind of place that it got. A scoped text gets an unscoped one where the target has no other. */
  as: TextSurface;
  /** The file holds only this text. */
  single: boolean;
}

/** What the layout needs to know of a text's references. Paths are real ones, with links followed. */
export interface Referring {
  /** The instruction files that it imports. */
  imports: string[];
  /** Equal for two files if the text reads the same in both. */
  wordingIn(path: string): string;
  /** Whether, in this file, it has imports that a runtime has to expand. */
  keepsImportsIn(path: string): boolean;
  /** Whether, in this file, it holds the text of a file that it imports. */
  copiesImportsIn(path: string): boolean;
}

/** Returns a function that gives each text its variant key. */
export function variantMarker(): (text: Text) => Variant {
  const variants = new Map<string, Variant[]>();
  return ({ id, surface, resource }) => {
    const known = variants.get(id) ?? [];
    const key = known.find((other) => withScope(other.resource) === withScope(resource))?.key;
    const variant = { id, surface, resource, key: key ?? `${id} ${known.length}` };
    if (!key) variants.set(id, [...known, variant]);
    return variant;
  };
}
