import { type ClaimOutput, claimsOf, type FileOutput, type Placement, type Resource, type Surface } from "@xcaf/core";

/** The one file of a resource: at `path`, unless its `output` says otherwise. */
export const fileOf = (
  resource: Resource,
  surface: Surface,
  path: string,
  content: string,
  needs?: string,
): FileOutput => ({
  path: resource.output ?? path,
  content,
  surface,
  from: [resource],
  needs,
});

export const assetFiles = (resource: Resource, surface: Surface, placeOf: (path: string) => string): FileOutput[] =>
  resource.assets.map(({ path, content, executable }) => ({
    path: placeOf(path),
    content,
    executable,
    surface,
    from: [resource],
  }));

/** A JSON or TOML file that others edit too. */
export type SharedFile = Pick<ClaimOutput, "path" | "format" | "seed" | "needs">;

/** Claims each leaf and list entry of `values`. A settings or hooks block's `output` moves them to another file. */
export function claimsIn(
  file: SharedFile,
  surface: ClaimOutput["surface"],
  values: Record<string, unknown>,
  from?: Resource,
): ClaimOutput {
  const path = (from?.kind !== "mcp" && from?.output) || file.path;
  return { ...file, path, surface, claims: claimsOf(values), from: from ? [from] : [] };
}

/** The globs that a text's own file has to be scoped to. None if it is always on, or says its scope in its body. */
export function globsOf({ surface, resource }: Placement): string[] {
  if (resource.kind === "rule") return surface === "scoped-rule" ? (resource.paths ?? []) : [];
  return surface === "nested-context" ? [`${resource.path}/**`] : [];
}

export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ").trim();
