import type { FileOutput, Resource, Skill, Surface } from "@xcaf/core";
import { folderOf, joinPath } from "@xcaf/core/internal";

/** The one file of a resource: at `path`, unless its `output` says otherwise. */
export const fileOf = (resource: Resource, surface: Surface, path: string, content: string): FileOutput => ({
  path: resource.output ?? path,
  content,
  surface,
  from: [resource],
});

export const assetFiles = (resource: Resource, surface: Surface, placeOf: (path: string) => string): FileOutput[] =>
  resource.assets.map(({ path, content, executable }) => ({
    path: placeOf(path),
    content,
    executable,
    surface,
    from: [resource],
  }));

/** `SKILL.md` and the skill's assets, in `<folder>/<name>/`. An `output` may name that file or its folder. */
export function skillFiles(
  skill: Skill,
  folder: string,
  content: string,
  renameAsset: (path: string) => string = (path) => path,
): FileOutput[] {
  const { output = `${folder}/${skill.name}` } = skill;
  const path = output.endsWith(".md") ? output : `${output}/SKILL.md`;
  return [
    { path, content, surface: "skill", from: [skill] },
    ...assetFiles(skill, "skill", (asset) => joinPath(folderOf(path), renameAsset(asset))),
  ];
}
