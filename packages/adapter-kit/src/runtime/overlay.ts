// Parts for an `overlay`, which gives one session a blueprint.
import type { Overlay, OverlayRequest } from "@xcaf/core";

/**
 * Sorts the files of an overlay's request. `folders` says where each of the runtime's usual folders goes, such as
 * `{ agents: "my/agents" }` for `.acme/agents/`. A file from any other is left out.
 */
export function moveFiles(
  files: OverlayRequest["files"],
  folders: Record<string, string>,
  why = "It has no way to take that for one session.",
): Required<Pick<Overlay, "files" | "leftOut">> {
  const placed = files.map((file) => {
    const [, usual = "", rest] = /^\.[^/]+\/([^/]+)\/(.+)/.exec(file.path) ?? [];
    return { file, path: Object.hasOwn(folders, usual) ? `${folders[usual]}/${rest}` : undefined };
  });
  // A skill is named once, by its folder.
  const lacking = placed.flatMap(({ file, path }) => (path ? [] : file.path.replace(/(\/skills\/[^/]+)\/.*/, "$1")));
  return {
    files: placed.flatMap(({ file, path }) => (path ? { ...file, path } : [])),
    leftOut: [...new Set(lacking)].map((what) => ({ what, why })),
  };
}

/** Names each top-level key of an overlay's request that is not among the `carried` ones of its shared file. */
export const keysLeftOut = (values: OverlayRequest["values"], carried: Record<string, string[] | "all">) =>
  Object.entries(values).flatMap(([path, keys]) =>
    Object.keys(keys)
      .filter((key) => carried[path] !== "all" && !carried[path]?.includes(key))
      .map((key) => ({ what: `"${key}" of ${path}`, why: "It has no way to take that for one session." })),
  );

export const jsonFile = (path: string, value: unknown) => ({ path, content: `${JSON.stringify(value, null, 2)}\n` });
