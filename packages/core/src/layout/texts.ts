import type { TextSurface } from "../adapter/boundary.js";
import type { Layout } from "../adapter/contract.js";
import { describe } from "../model/kinds.js";
import type { Context, Rule, Selection } from "../selection/types.js";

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

/** For a file or a relay message that cannot be scoped to paths: the text, headed by its globs. */
export function withScope(resource: Context | Rule): string {
  const globs = resource.kind === "rule" ? (resource.paths ?? []) : resource.path ? [`${resource.path}/**`] : [];
  if (globs.length === 0 || resource.body === "") return resource.body;
  const scope = globs.map((glob) => `\`${glob}\``).join(", ");
  return `Only for files that match ${scope}:\n\n${resource.body}\n\n(End of the part for ${scope}.)`;
}

export const joinTexts = (bodies: string[]): string => bodies.filter(Boolean).join("\n\n");

/** A text with a key that is equal for the targets that get the same words. An override can make them differ. */
export interface Variant extends Text {
  key: string;
}

/** Returns a function that gives each text its variant key. */
export function variantMarker(): (text: Text) => Variant {
  const wordings = new Map<string, string[]>();
  return (text) => {
    const known = wordings.get(text.id) ?? [];
    wordings.set(text.id, known);
    const wording = withScope(text.resource);
    if (!known.includes(wording)) known.push(wording);
    return { ...text, key: `${text.id} ${known.indexOf(wording)}` };
  };
}
